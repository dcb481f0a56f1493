"""Each system's own figures, with their 95% intervals."""

import math
from collections.abc import Container, Iterator, Sequence

import numpy as np
import pandas as pd
import pyarrow as pa

from mmarp.statistics.groups import N, Record, estimate_fields, fields_of, float_fields, tabulate
from mmarp.statistics.sums import (
    CORRELATION,
    System,
    correlation,
    ic_lead,
    squared_error,
    systems,
)

# Two assets always correlate perfectly.
FEWEST_ASSETS = 3


def accuracy(sums: pa.Table, by: Sequence[str], system: Sequence[str]) -> pa.Table:
    """One row per group and system.

    Besides the plain sums, `sums` has hits, calls and made. Those with the prefixes signal_, rank_
    and daily_ (ranks within a day) each bring further figures, where present.
    """
    estimates = ["mse", "r2", "hit_rate", *(f"{prefix}ic" for prefix in _pairs(sums.column_names))]
    plain = ["zero_mse", "coverage"]
    if "daily_n" in sums.column_names:
        estimates, plain = [*estimates, "mean_daily_ic", "signal_rank_ic"], [*plain, "icir"]
    fields = [*fields_of(sums, *system), N, *estimate_fields(*estimates), *float_fields(*plain)]

    def measure(group: pd.DataFrame) -> Iterator[Record]:
        return (key | _accuracy(one) for key, one in systems(group, system))

    return tabulate(sums, by, fields, measure)


def _accuracy(system: System) -> Record:
    totals, estimate = system.totals, system.dates.estimate
    mse, zero_mse = squared_error(totals), totals["yy"] / totals["n"]
    figures = {"n": system.n, "zero_mse": zero_mse[0], "coverage": totals["made"][0] / system.n}
    figures |= estimate("mse", mse, system.has_rows, (0, math.inf))
    figures |= estimate("r2", 1 - mse / zero_mse, system.has_rows, (-math.inf, 1))
    figures |= estimate("hit_rate", totals["hits"] / totals["calls"], system.has_forecasts, (0, 1))
    for prefix in _pairs(totals):
        figures |= _ic(system, prefix)
    if "daily_n" in totals:
        ics = _daily_ics(system, "")
        figures |= system.mean("mean_daily_ic", ics)
        figures |= system.mean("signal_rank_ic", _daily_ics(system, "daily_"))
        figures["icir"] = np.divide(figures["mean_daily_ic"], pd.Series(ics).std())
    return figures


def _daily_ics(system: System, prefix: str) -> np.ndarray:
    is_wide = system.daily[f"{prefix}n"] >= FEWEST_ASSETS
    return np.where(is_wide, correlation(system.daily, prefix), np.nan)


def _pairs(names: Container[str]) -> list[str]:
    return [prefix for prefix in ("", "signal_", "rank_") if f"{prefix}n" in names]


def _ic(system: System, prefix: str = "") -> Record:
    is_evidence = system.daily[f"{prefix}xx"] > 0
    ics = correlation(system.totals, prefix)
    return system.dates.estimate(f"{prefix}ic", ics, is_evidence, CORRELATION)


def correlations(sums: pa.Table, by: Sequence[str], leaders: Sequence[str]) -> pa.Table:
    """One row per group and method: its `ic`, and for each leader how far that is ahead of it."""

    def measure(group: pd.DataFrame) -> Iterator[Record]:
        methods = {key["method"]: one for key, one in systems(group, ["method"])}
        for method, one in methods.items():
            record = {"method": method, "n": one.n} | _ic(one)
            for leader in methods.keys() & set(leaders) - {method}:
                record |= ic_lead(f"{leader}_lead", methods[leader], one)
            yield record

    estimates = estimate_fields("ic", *(f"{leader}_lead" for leader in leaders))
    fields = [*fields_of(sums, "method"), N, *estimates]
    return tabulate(sums, by, fields, measure)


def daily_means(days: pa.Table, by: Sequence[str], system: Sequence[str], figure: str) -> pa.Table:
    """One row per group and system: the mean of `figure` over the dates on which n is above 0."""

    def measure(group: pd.DataFrame) -> Iterator[Record]:
        for key, one in systems(group, system):
            daily = np.where(one.has_rows, one.daily[figure], np.nan)
            yield key | {"n": one.n} | one.mean(figure, daily)

    return tabulate(days, by, [*fields_of(days, *system), N, *estimate_fields(figure)], measure)
