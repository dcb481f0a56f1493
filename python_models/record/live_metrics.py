"""One row per method, asset class and settings: the only figures that no hindsight can touch."""

from mmarp.statistics import accuracy


def model(dbt, session):
    sums = dbt.ref("mmarp", "int_live_sums")
    keys = ["experiment", "timing", "asset_class", "settings_id"]
    return accuracy(sums.to_arrow_table(), keys, ["method"])
