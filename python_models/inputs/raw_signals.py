"""One row per filed value of a user's signal, so that it can be tested like any method."""

from mmarp.warehouse.inputs import read_input
from mmarp.warehouse.models import short_errors


@short_errors
def model(dbt, session):
    settings = dbt.config.get("meta")
    dbt.source("dataset", "signals")
    aliases = dbt.ref("mmarp", "column_aliases")
    return read_input(dbt, "signals", settings, aliases)
