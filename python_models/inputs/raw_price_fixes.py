"""One row per line of price_fixes.csv, where the user settles splits and jumps."""

from mmarp.warehouse.inputs import read_input
from mmarp.warehouse.models import short_errors


@short_errors
def model(dbt, session):
    settings = dbt.config.get("meta")
    dbt.source("dataset", "price_fixes")
    aliases = dbt.ref("mmarp", "column_aliases")
    return read_input(dbt, "price_fixes", settings, aliases)
