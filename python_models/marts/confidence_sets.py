from mmarp.statistics import confidence_set
from mmarp.warehouse.models import short_errors


@short_errors
def model(dbt, session):
    outcomes = dbt.ref("int_outcomes")
    keys = ["timing", "asset_class", "split"]
    return confidence_set(outcomes.to_arrow_table(), keys, candidate=["experiment", "method"])
