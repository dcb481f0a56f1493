from mmarp.statistics import compare_methods
from mmarp.warehouse.models import short_errors
from mmarp.warehouse.slices import measure_slices


@short_errors
def model(dbt, session):
    outcomes = dbt.ref("int_outcomes")
    keys = ["experiment", "timing", "asset_class", "split"]
    rows = outcomes.project(
        *keys, "method", "symbol", "trading_date", "forecast_return", "actual_return"
    )
    return measure_slices(rows, keys, lambda part: compare_methods(part, keys))
