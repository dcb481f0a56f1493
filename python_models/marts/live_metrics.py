from mmarp.statistics import accuracy


def model(dbt, session):
    sums = dbt.ref("int_live_sums")
    keys = ["experiment", "timing", "asset_class", "settings_id"]
    return accuracy(sums.to_arrow_table(), keys, ["method"])
