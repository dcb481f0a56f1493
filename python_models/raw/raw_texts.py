from mmarp.reading import read_table
from mmarp.warehouse.models import short_errors


@short_errors
def model(dbt, session):
    settings = dbt.config.get("meta")
    dbt.source("dataset", "news")
    dbt.source("dataset", "tweets")
    dbt.ref("raw_assets")  # so that a missing folder is reported once
    aliases = dbt.ref("column_aliases")
    return read_table("texts", settings["data_dir"], aliases.to_arrow_table())
