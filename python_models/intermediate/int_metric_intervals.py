from mmarp.statistics import metric_intervals
from mmarp.warehouse.models import short_errors


@short_errors
def model(dbt, session):
    outcomes = dbt.ref("int_metric_cuts")
    keys = ["cut", "experiment", "method", "asset_class", "split", "part"]
    return metric_intervals(outcomes.to_arrow_table(), keys)
