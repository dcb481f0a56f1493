from mmarp.statistics import confidence_set
from mmarp.warehouse.models import short_errors
from mmarp.warehouse.slices import measure_slices


@short_errors
def model(dbt, session):
    outcomes = dbt.ref("int_outcomes")
    keys = ["timing", "asset_class", "split"]
    rows = outcomes.project(
        *keys, "experiment", "method", "symbol", "trading_date", "forecast_return", "actual_return"
    )
    return measure_slices(
        rows, keys, lambda part: confidence_set(part, keys, ["experiment", "method"])
    )
