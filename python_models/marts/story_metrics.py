from mmarp.statistics import correlations


def model(dbt, session):
    outcomes = dbt.ref("int_story_outcomes")
    keys = ["experiment", "timing", "asset_class", "split", "days"]
    return correlations(outcomes.to_arrow_table(), keys, leaders=["mmarp", "combined"])
