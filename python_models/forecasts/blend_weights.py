"""One row per blended method and outcome instant, with its weight in `combined` from then on."""

from mmarp.statistics import blend_weights
from mmarp.warehouse.samples import blended_days, method_names


def model(dbt, session):
    signals = dbt.ref("mmarp", "int_calibrated_signals")
    methods = dbt.ref("mmarp", "int_methods")
    keys = ["experiment", "asset_class"]
    return blend_weights(blended_days(signals), keys, method_names(methods, "is_blended"))
