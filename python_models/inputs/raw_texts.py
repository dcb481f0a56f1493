"""One row per filed text and tagged symbol, with a `problem` in place of being dropped."""

from mmarp.warehouse.inputs import read_input
from mmarp.warehouse.models import short_errors


@short_errors
def model(dbt, session):
    settings = dbt.config.get("meta")
    dbt.source("dataset", "news")
    dbt.source("dataset", "tweets")
    aliases = dbt.ref("mmarp", "column_aliases")
    return read_input(dbt, "texts", settings, aliases)
