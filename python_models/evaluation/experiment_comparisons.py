"""One row per pair of experiments and split, to tell whether a change of settings helped."""

from mmarp.statistics import compare_experiments


def model(dbt, session):
    sums = dbt.ref("mmarp", "int_daily_sums")
    rows = sums.filter("cut = 'all' and horizon_days = 1 and method in ('mmarp', 'combined')")
    return compare_experiments(rows.to_arrow_table(), ["method", "asset_class", "split"])
