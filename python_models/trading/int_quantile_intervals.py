"""One row per method, split, quantile and day around entry, bootstrapped once for 3 tables."""

from mmarp.statistics import daily_means


def model(dbt, session):
    days = dbt.ref("mmarp", "int_quantile_days")
    keys = ["experiment", "timing", "asset_class", "split", "day"]
    return daily_means(days.to_arrow_table(), keys, ["method", "quantile"], "excess_return")
