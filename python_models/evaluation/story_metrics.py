"""One row per method, split and choice of days, with the IC on days with a story: can it read?"""

from mmarp.statistics import correlations


def model(dbt, session):
    sums = dbt.ref("mmarp", "int_story_sums")
    keys = ["experiment", "timing", "asset_class", "split", "days"]
    return correlations(sums.to_arrow_table(), keys, leaders=["mmarp", "combined"])
