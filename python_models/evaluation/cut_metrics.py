"""One row per method, split, horizon and part of a cut, to show where a method works."""

from mmarp.statistics import accuracy


def model(dbt, session):
    sums = dbt.ref("mmarp", "int_daily_sums")
    keys = ["experiment", "timing", "asset_class", "split", "horizon_days"]
    return accuracy(sums.filter("cut != 'all'").to_arrow_table(), keys, ["method", "cut", "part"])
