"""One row per pair of methods and split, tested on the same days, as a lead may be chance."""

from mmarp.statistics import compare_methods
from mmarp.warehouse.samples import method_names


def model(dbt, session):
    sums = dbt.ref("mmarp", "int_daily_sums")
    methods = dbt.ref("mmarp", "int_methods")
    leaders = method_names(methods, "method = 'mmarp' or kind in ('combined', 'signal', 'news')")
    rows = sums.filter("cut = 'all' and horizon_days = 1").to_arrow_table()
    return compare_methods(rows, ["experiment", "timing", "asset_class", "split"], leaders)
