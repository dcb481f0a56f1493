"""A regression refitted at each cut-off on the outcomes known by then, and shrunk toward zero."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from mmarp.statistics.groups import floats, in_date_order, split

FEWEST_OUTCOMES = 20
# In volatilities. One crash should not set the weights for years.
LARGEST_TARGET = 4.0
# Weights are halved when their Wald statistic is this many times what noise alone would give.
HALVING_EVIDENCE = 2.0


def walk_forward(rows: pa.Table, by: Sequence[str], features: Sequence[str], target: str) -> pa.Table:
    """`rows` with `<feature>_weight`, shrinkage, fitted_rows and fitted_through_at.

    Each row's fit uses its group's rows with `outcome_at` before its `cutoff_at`, and a target
    and a first feature. The line passes through zero; other missing features count as zero.
    The weights are null until `FEWEST_OUTCOMES` distinct instants have had outcomes.
    """
    groups = [group for _, group in split(rows, by)] or [rows]
    return pa.concat_tables(_fit(in_date_order(group), features, target) for group in groups)


def _fit(rows: pa.Table, features: Sequence[str], target: str) -> pa.Table:
    x = np.column_stack([floats(rows, name) for name in features])
    y = floats(rows, target).clip(-LARGEST_TARGET, LARGEST_TARGET)
    is_usable = ~np.isnan(y + x[:, 0])
    x, y = np.nan_to_num(x[is_usable]), y[is_usable]
    instants, instant = np.unique(rows["outcome_at"].to_numpy()[is_usable], return_inverse=True)

    def by_instant(values: np.ndarray) -> np.ndarray:
        """Sums per instant, after a row of zeros for the time before the first."""
        sums = np.zeros((len(instants) + 1, *values.shape[1:]))
        np.add.at(sums, instant + 1, values)
        return sums

    moments = by_instant(x * y[:, None])
    total = moments.cumsum(axis=0)
    weights = _solve(by_instant(_outer(x)).cumsum(axis=0), total)
    # Assets move together, so the evidence counts instants and not rows.
    wald = (total * _solve(_outer(moments).cumsum(axis=0), total)).sum(axis=1)
    live_features = np.maximum((total != 0).sum(axis=1), 1)
    shrinkage = wald**2 / (wald**2 + (HALVING_EVIDENCE * live_features) ** 2)

    known = np.searchsorted(instants, rows["cutoff_at"].to_numpy(), side="left")
    is_early = known < FEWEST_OUTCOMES
    columns = {
        f"{name}_weight": pa.array((weights[:, index] * shrinkage)[known], mask=is_early)
        for index, name in enumerate(features)
    } | {
        "shrinkage": pa.array(shrinkage[known], mask=is_early),
        "fitted_rows": pa.array(by_instant(np.ones_like(y)).cumsum()[known].astype(int)),
        "fitted_through_at": pa.array(np.insert(instants, 0, np.datetime64("NaT"))[known]),
    }
    for name, column in columns.items():
        rows = rows.append_column(name, column)
    return rows


def _outer(vectors: np.ndarray) -> np.ndarray:
    return vectors[:, :, None] * vectors[:, None, :]


def _solve(matrices: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    return (np.linalg.pinv(matrices, rtol=1e-10, hermitian=True) @ vectors[..., None])[..., 0]
