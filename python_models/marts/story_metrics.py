from mmarp.statistics import correlations


def model(dbt, session):
    sums = dbt.ref("int_story_sums")
    keys = ["experiment", "timing", "asset_class", "split", "days"]
    return correlations(sums.to_arrow_table(), keys, leaders=["mmarp", "combined"])
