"""Whether systems differ, judged on the dates that they share."""

from collections.abc import Iterator, Sequence
from itertools import permutations

import numpy as np
import pandas as pd
import pyarrow as pa

from mmarp.statistics.bootstrap import DRAWS, ROUNDING, SEED, Dates
from mmarp.statistics.groups import N, Record, estimate_fields, fields_of, float_fields, tabulate
from mmarp.statistics.sums import System, ic_lead, squared_error, systems

SET_SIZE = 0.1
DIFFERENCES = [
    N,
    *float_fields("mse_difference", "dm_statistic", "dm_p_value"),
    *estimate_fields("ic_difference"),
]


def compare_methods(sums: pa.Table, by: Sequence[str], leaders: Sequence[str]) -> pa.Table:
    """One row per group, leading method and `rival`; differences are the first minus the second."""

    def compare(group: pd.DataFrame) -> Iterator[Record]:
        for (key, ours), (other, theirs) in permutations(systems(group, ["method"]), 2):
            if key["method"] in leaders:
                yield key | {"rival": other["method"]} | differences(ours, theirs)

    labels = [pa.field(name, pa.string()) for name in ("method", "rival")]
    return tabulate(sums, by, [*labels, *DIFFERENCES], compare)


def compare_experiments(sums: pa.Table, by: Sequence[str]) -> pa.Table:
    """One row per group, experiment and `rival`; each difference is the first minus the second."""

    def compare(group: pd.DataFrame) -> Iterator[Record]:
        named = list(systems(group, ["experiment", "timing"]))
        for (key, ours), (other, theirs) in permutations(named, 2):
            names = key | {"rival": other["experiment"], "rival_timing": other["timing"]}
            names["rival_n"] = theirs.on(ours.has_rows).n
            # Errors can be compared only where the returns are the same.
            yield names | differences(ours, theirs, with_errors=key["timing"] == other["timing"])

    labels = ("experiment", "timing", "rival", "rival_timing")
    fields = [
        *(pa.field(name, pa.string()) for name in labels),
        N.with_name("rival_n"),
        *DIFFERENCES,
    ]
    return tabulate(sums, by, fields, compare)


def differences(ours: System, theirs: System, with_errors: bool = True) -> Record:
    is_shared = ours.has_rows & theirs.has_rows
    ours, theirs = ours.on(is_shared), theirs.on(is_shared)
    figures = {"n": ours.n} | ic_lead("ic_difference", ours, theirs)
    if with_errors:
        figures["mse_difference"] = squared_error(ours.totals)[0] - squared_error(theirs.totals)[0]
        figures |= _diebold_mariano(*_daily_losses([ours, theirs], is_shared))
    return figures


def _daily_losses(candidates: Sequence[System], is_shared: np.ndarray) -> np.ndarray:
    return np.array([squared_error(one.daily)[is_shared] for one in candidates])


def _diebold_mariano(ours: np.ndarray, theirs: np.ndarray) -> Record:
    dates = Dates(len(ours))
    if not dates.are_enough or np.ptp(ours - theirs) <= ROUNDING * ours.mean():
        return {}
    from statsmodels.tsa.stattools import diebold_mariano_test

    # The two series are losses already, so the criterion hands them through.
    test = diebold_mariano_test(
        np.zeros_like(ours),
        ours,
        theirs,
        criterion=lambda _, losses: losses,
        lags=dates.hac_lags,
        harvey_adj=True,
    )
    return {"dm_statistic": test.statistic, "dm_p_value": test.pvalue}


def confidence_set(sums: pa.Table, by: Sequence[str], candidate: Sequence[str]) -> pa.Table:
    """One row per group and candidate: whether it is in the 90% model confidence set."""

    def rank(group: pd.DataFrame) -> Iterator[Record]:
        names, candidates = zip(*systems(group, candidate), strict=True)
        is_shared = np.all([one.has_rows for one in candidates], axis=0)
        n = candidates[0].on(is_shared).n
        if not Dates(is_shared.sum()).are_enough:
            yield from ({**name, "n": n} for name in names)
            return
        p_values = _set_p_values(_daily_losses(candidates, is_shared))
        for name, p_value in zip(names, p_values, strict=True):
            yield {**name, "n": n, "p_value": p_value, "is_in_set": p_value >= SET_SIZE}

    fields = [
        *fields_of(sums, *candidate),
        N,
        pa.field("p_value", pa.float64()),
        pa.field("is_in_set", pa.bool_()),
    ]
    return tabulate(sums, by, fields, rank)


def _set_p_values(losses: np.ndarray) -> list[float]:
    """Systems with the same losses enter once and share a p-value: no test can part them."""
    first_twins = [
        int(np.isclose(losses, own, rtol=0, atol=ROUNDING * own.mean()).all(axis=1).argmax())
        for own in losses
    ]
    distinct, positions = np.unique(first_twins, return_inverse=True)
    if len(distinct) == 1:
        return [1.0] * len(losses)
    from arch.bootstrap import MCS

    procedure = MCS(
        losses[distinct].T,
        size=SET_SIZE,
        reps=DRAWS,
        block_size=Dates(losses.shape[1]).block_length,
        bootstrap="circular",
        seed=SEED,
    )
    procedure.compute()
    return procedure.pvalues["Pvalue"].loc[positions].tolist()
