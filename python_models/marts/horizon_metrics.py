from mmarp.statistics import accuracy


def model(dbt, session):
    sums = dbt.ref("int_daily_sums")
    ranks = dbt.ref("int_rank_sums")
    day = "experiment, asset_class, split, horizon_days, method, trading_date"
    rows = sums.filter("cut = 'all'").join(ranks, day).to_arrow_table()
    return accuracy(
        rows, ["experiment", "timing", "asset_class", "split", "horizon_days"], ["method"]
    )
