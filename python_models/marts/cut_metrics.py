from mmarp.statistics import accuracy


def model(dbt, session):
    sums = dbt.ref("int_daily_sums")
    keys = ["experiment", "timing", "asset_class", "split", "horizon_days"]
    return accuracy(sums.filter("cut != 'all'").to_arrow_table(), keys, ["method", "cut", "part"])
