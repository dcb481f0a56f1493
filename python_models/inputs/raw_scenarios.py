"""One row per imagined headline of scenarios.csv."""

from mmarp.warehouse.inputs import read_input
from mmarp.warehouse.models import short_errors


@short_errors
def model(dbt, session):
    settings = dbt.config.get("meta")
    dbt.source("dataset", "scenarios")
    aliases = dbt.ref("mmarp", "column_aliases")
    return read_input(dbt, "scenarios", settings, aliases)
