"""How several forecasts make one as each outcome arrives, and what each adds to the rest.

Both functions take one row per asset-day with a known outcome: the `by` columns, trading_date,
split, cutoff_at, outcome_at, scaled_return, and `parts`, a list of method and scaled_forecast.
A missing forecast counts as 0.
"""

from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from mmarp.statistics.bootstrap import Dates
from mmarp.statistics.comparisons import DIFFERENCES, differences
from mmarp.statistics.groups import Record, float_fields, tabulate
from mmarp.statistics.sums import System, correlation, pair_sums

# The pull of the starting weights, in squared errors. The data outweigh it once a part's
# t-statistic is near 3.
PRIOR_PRECISION = 8
# Each part is calibrated already, and they overlap: for two, between their mean and their sum.
STARTING_WEIGHT = 2**-0.5


def blend_weights(days: pa.Table, by: Sequence[str], methods: Sequence[str]) -> pa.Table:
    """One row per group, method and outcome instant: least squares with no negative weight."""

    def weigh(group: pd.DataFrame) -> Iterator[Record]:
        for fitted_at, weights in zip(*_fits(group, columns), strict=True):
            for method, weight in zip(methods, weights, strict=True):
                yield {"method": method, "fitted_through_at": fitted_at.item(), "weight": weight}

    days, columns = _spread(days, methods)
    fields = [
        pa.field("method", pa.string()),
        pa.field("fitted_through_at", pa.timestamp("us")),
        pa.field("weight", pa.float64()),
    ]
    return tabulate(days, by, fields, weigh)


def contributions(days: pa.Table, by: Sequence[str], methods: Sequence[str]) -> pa.Table:
    """One row per group, split and method: the blend of all, less one that never had the method."""

    def compare(group: pd.DataFrame) -> Iterator[Record]:
        group = group.dropna(subset="scaled_return")
        whole = _by_split(group, _blended(group, columns))
        for method, column in zip(methods, columns, strict=True):
            others = [other for other in columns if other != column]
            for split, without in _by_split(group, _blended(group, others)).items():
                yield {"split": split, "method": method} | _gain(whole[split], without)

    days, columns = _spread(days, methods)
    labels = [pa.field(name, pa.string()) for name in ("split", "method")]
    fields = [*labels, *float_fields("ic_with", "ic_without"), *DIFFERENCES]
    return tabulate(days, by, fields, compare)


def _gain(whole: System, without: System) -> Record:
    # A blend that has learned to give the rest no weight has an IC of 0, not an undefined one.
    ours, theirs = correlation(whole.totals), np.nan_to_num(correlation(without.totals))
    gain = whole.dates.estimate("ic_difference", ours - theirs, whole.has_forecasts)
    return differences(whole, without) | gain | {"ic_with": ours[0], "ic_without": theirs[0]}


def _spread(days: pa.Table, methods: Sequence[str]) -> tuple[pa.Table, list[str]]:
    """With a column for each method. A user's name for one could be any other column's."""
    lists = days["parts"].combine_chunks()
    parts, forecasts = lists.flatten(), np.zeros((len(methods), len(days)))
    places = pc.index_in(parts.field("method"), pa.array(methods, pa.string()))
    forecasts[places, lists.value_parent_indices()] = parts.field("scaled_forecast").fill_null(0)
    columns = {f"part_{place}": values for place, values in enumerate(forecasts)}
    others = {name: days[name] for name in days.column_names if name != "parts"}
    return pa.table(others | columns), list(columns)


def _fits(days: pd.DataFrame, columns: list[str]) -> tuple[np.ndarray, np.ndarray]:
    """The instants of the outcomes, after one before all time, and the weights from each on."""
    from scipy.optimize import nnls

    known = days.dropna(subset="scaled_return").sort_values("outcome_at")
    instants, firsts = np.unique(known["outcome_at"].to_numpy("datetime64[us]"), return_index=True)
    start = np.full(len(columns), STARTING_WEIGHT)
    fits, products, count = [start], np.zeros((len(columns) + 1,) * 2), 0
    for rows in np.split(known[[*columns, "scaled_return"]].to_numpy(float), firsts)[1:]:
        products, count = products + rows.T @ rows, count + len(rows)
        pull = PRIOR_PRECISION * (1 + products[-1, -1]) / (1 + count)
        root = np.linalg.cholesky(products[:-1, :-1] + pull * np.eye(len(columns)))
        fits.append(nnls(root.T, np.linalg.solve(root, products[:-1, -1] + pull * start))[0])
    return np.insert(instants, 0, np.datetime64(datetime.min)), np.array(fits)


def _blended(days: pd.DataFrame, columns: list[str]) -> np.ndarray:
    instants, weights = _fits(days, columns)
    known = np.searchsorted(instants, days["cutoff_at"].to_numpy("datetime64[us]")) - 1
    return (weights[known] * days[columns].to_numpy()).sum(axis=1)


def _by_split(days: pd.DataFrame, forecasts: np.ndarray) -> dict[str, System]:
    found = {}
    for split, rows in days.groupby("split").indices.items():
        dates, places = np.unique(days["trading_date"].to_numpy()[rows], return_inverse=True)
        returns = days["scaled_return"].to_numpy()[rows]
        sums = pair_sums(partial(np.bincount, places), forecasts[rows], returns)
        found[split] = System(Dates(len(dates)), sums)
    return found
