from mmarp.statistics import blend_weights


def model(dbt, session):
    parts = dbt.ref("int_blend_parts")
    return blend_weights(parts.to_arrow_table(), ["experiment", "asset_class"])
