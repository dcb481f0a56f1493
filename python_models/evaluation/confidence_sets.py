"""One row per experiment, method and split: is it among the best of all that were tried?"""

from mmarp.statistics import confidence_set


def model(dbt, session):
    sums = dbt.ref("mmarp", "int_daily_sums")
    rows = sums.filter("cut = 'all' and horizon_days = 1").to_arrow_table()
    return confidence_set(rows, ["timing", "asset_class", "split"], ["experiment", "method"])
