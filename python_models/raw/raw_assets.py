from pathlib import Path

from mmarp.reading import read_assets
from mmarp.warehouse.models import short_errors


@short_errors
def model(dbt, session):
    settings = dbt.config.get("meta")
    dbt.source("dataset", "assets")
    aliases = dbt.ref("column_aliases")
    folder = Path(settings["data_dir"]).expanduser()
    return read_assets(folder, aliases.to_arrow_table())
