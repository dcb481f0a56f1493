from mmarp.statistics import contributions


def model(dbt, session):
    days = dbt.ref("int_blend_days")
    methods = dbt.ref("int_methods")
    blended = methods.filter("is_blended").project("method").distinct().order("method")
    names = [name for (name,) in blended.fetchall()]
    return contributions(days.to_arrow_table(), ["experiment", "timing", "asset_class"], names)
