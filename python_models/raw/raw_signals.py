from pathlib import Path

from mmarp.reading import read_signals
from mmarp.warehouse.models import short_errors


@short_errors
def model(dbt, session):
    settings = dbt.config.get("meta")
    dbt.source("dataset", "signals")
    dbt.ref("raw_assets")  # so that a missing folder is reported once
    aliases = dbt.ref("column_aliases")
    folder = Path(settings["data_dir"]).expanduser()
    return read_signals(folder, aliases.to_arrow_table())
