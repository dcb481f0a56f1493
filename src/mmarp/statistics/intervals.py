"""Intervals around one method's metrics."""

from collections.abc import Iterator, Sequence

import numpy as np
import pyarrow as pa

from mmarp.statistics.bootstrap import Dates
from mmarp.statistics.groups import Record, float_fields, floats, in_date_order, tabulate

METRICS = ("mse", "ic", "rank_ic", "r2", "hit_rate")


def metric_intervals(rows: pa.Table, by: Sequence[str]) -> pa.Table:
    """One row per group, with the ends of a 95% interval for each of `METRICS`.

    `rows` has the `by` columns, symbol, trading_date, forecast_return, actual_return, and
    forecast_rank and actual_rank: average ranks within the group, which no draw recomputes.
    """
    ends = [f"{metric}_{end}" for metric in METRICS for end in ("low", "high")]
    return tabulate(rows, by, float_fields(*ends), _intervals)


def _intervals(rows: pa.Table) -> Iterator[Record]:
    rows = in_date_order(rows)
    dates = Dates(rows)
    if not dates.are_enough:
        yield {}
        return
    forecast, actual = floats(rows, "forecast_return"), floats(rows, "actual_return")
    ranks = floats(rows, "forecast_rank"), floats(rows, "actual_rank")
    agreement = np.sign(forecast) * np.sign(actual)
    mse = dates.drawn_means((forecast - actual) ** 2)
    hit_rate = dates.drawn_means(agreement > 0) / dates.drawn_means(agreement != 0)
    ends = dates.interval("mse", mse) | dates.interval("r2", 1 - mse / dates.drawn_means(actual**2))
    # A few lucky forecasts among zeros would otherwise get a narrow, flattering interval.
    if Dates(rows.filter(forecast != 0)).are_enough:
        ends |= dates.interval("ic", dates.drawn_correlations(forecast, actual))
        ends |= dates.interval("rank_ic", dates.drawn_correlations(*ranks))
        ends |= dates.interval("hit_rate", hit_rate)
    yield ends
