from mmarp.statistics import blend_weights


def model(dbt, session):
    days = dbt.ref("int_blend_days")
    methods = dbt.ref("int_methods")
    blended = methods.filter("is_blended").project("method").distinct().order("method")
    names = [name for (name,) in blended.fetchall()]
    return blend_weights(days.to_arrow_table(), ["experiment", "asset_class"], names)
