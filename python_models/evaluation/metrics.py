"""One row per experiment, method, asset class and split: is the forecast better than zero?"""

from mmarp.statistics import accuracy
from mmarp.warehouse.samples import ranked_sums

KEYS = "experiment, method, asset_class, split"


def model(dbt, session):
    # The sums are of its rows. Named here, it keeps the graph of tag:method whole.
    dbt.ref("mmarp", "forecasts")
    sums = dbt.ref("mmarp", "int_daily_sums")
    ranks = dbt.ref("mmarp", "int_rank_sums")
    assets = dbt.ref("mmarp", "asset_metrics")
    keys = ["experiment", "timing", "asset_class", "split", "horizon_days"]
    pooled = accuracy(ranked_sums(sums.filter("horizon_days = 1"), ranks), keys, ["method"])
    per_asset = assets.aggregate(f"{KEYS}, avg(ic) as mean_asset_ic")
    joined = session.from_arrow(pooled).join(per_asset, KEYS)
    return joined.project(f"{KEYS}, * exclude ({KEYS}, horizon_days)").order(KEYS)
