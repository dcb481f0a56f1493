"""One row per method, split and horizon, to show how long a forecast stays right."""

from mmarp.statistics import accuracy
from mmarp.warehouse.samples import ranked_sums


def model(dbt, session):
    sums = dbt.ref("mmarp", "int_daily_sums")
    ranks = dbt.ref("mmarp", "int_rank_sums")
    metrics = dbt.ref("mmarp", "metrics")
    keys = ["experiment", "timing", "asset_class", "split", "horizon_days"]
    longer = accuracy(ranked_sums(sums.filter("horizon_days > 1"), ranks), keys, ["method"])
    one_day = metrics.project("*, 1 as horizon_days").project(*longer.column_names)
    return one_day.union(session.from_arrow(longer)).order("all")
