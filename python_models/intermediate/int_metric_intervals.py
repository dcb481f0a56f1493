from mmarp.statistics import metric_intervals
from mmarp.warehouse.models import short_errors
from mmarp.warehouse.slices import measure_slices


@short_errors
def model(dbt, session):
    outcomes = dbt.ref("int_metric_cuts")
    keys = ["cut", "experiment", "method", "asset_class", "split", "part"]
    rows = outcomes.project(
        *keys,
        "symbol",
        "trading_date",
        "forecast_return",
        "actual_return",
        "forecast_rank",
        "actual_rank",
    )
    return measure_slices(
        rows, ["cut", "experiment", "method"], lambda part: metric_intervals(part, keys)
    )
