from mmarp.statistics import compare_methods
from mmarp.warehouse.models import short_errors


@short_errors
def model(dbt, session):
    outcomes = dbt.ref("int_outcomes")
    keys = ["experiment", "timing", "asset_class", "split"]
    return compare_methods(outcomes.to_arrow_table(), keys)
