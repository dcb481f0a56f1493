"""One row per method, split and horizon, to show how long a forecast stays right."""

from mmarp.statistics import accuracy
from mmarp.warehouse.samples import ranked_sums


def model(dbt, session):
    sums = dbt.ref("mmarp", "int_daily_sums")
    ranks = dbt.ref("mmarp", "int_rank_sums")
    keys = ["experiment", "timing", "asset_class", "split", "horizon_days"]
    return accuracy(ranked_sums(sums, ranks), keys, ["method"])
