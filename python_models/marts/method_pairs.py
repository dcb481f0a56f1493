from mmarp.statistics import compare_methods


def model(dbt, session):
    sums = dbt.ref("int_daily_sums")
    methods = dbt.ref("int_methods")
    leading = methods.filter("method = 'mmarp' or kind in ('combined', 'signal', 'news')")
    leaders = [name for (name,) in leading.project("method").fetchall()]
    rows = sums.filter("cut = 'all' and horizon_days = 1").to_arrow_table()
    return compare_methods(rows, ["experiment", "timing", "asset_class", "split"], leaders)
