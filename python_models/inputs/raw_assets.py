"""One row per listed asset, as filed. Every other input is checked against it."""

from mmarp.warehouse.inputs import read_input
from mmarp.warehouse.models import short_errors


@short_errors
def model(dbt, session):
    settings = dbt.config.get("meta")
    dbt.source("dataset", "assets")
    aliases = dbt.ref("mmarp", "column_aliases")
    return read_input(dbt, "assets", settings, aliases)
