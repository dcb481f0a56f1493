"""One row per blended method and split, with what the blend would lose without it."""

from mmarp.statistics import contributions
from mmarp.warehouse.samples import blended_days, method_names


def model(dbt, session):
    signals = dbt.ref("mmarp", "int_calibrated_signals")
    methods = dbt.ref("mmarp", "int_methods")
    keys = ["experiment", "timing", "asset_class"]
    return contributions(blended_days(signals), keys, method_names(methods, "is_blended"))
