"""Whether systems differ, judged on the asset-days that they share."""

from collections.abc import Iterator, Sequence

import numpy as np
import pyarrow as pa

from mmarp.statistics.bootstrap import (
    DRAWS,
    ROUNDING,
    SEED,
    Dates,
    block_length,
    correlation,
    hac_lags,
)
from mmarp.statistics.groups import (
    Record,
    fields_of,
    float_fields,
    floats,
    in_date_order,
    split,
    tabulate,
)

SET_SIZE = 0.1
ASSET_DAY = ["symbol", "trading_date"]


class SharedDays:
    """The forecasts and outcomes of several systems, a row each, where all have an asset-day."""

    def __init__(self, systems: Sequence[pa.Table]) -> None:
        numbered = [
            system.select([*ASSET_DAY, "forecast_return", "actual_return"]).rename_columns(
                [*ASSET_DAY, f"forecast_{number}", f"actual_{number}"]
            )
            for number, system in enumerate(systems)
        ]
        shared = numbered[0]
        for system in numbered[1:]:
            shared = shared.join(system, ASSET_DAY, join_type="inner")
        shared = in_date_order(shared)
        self.n = shared.num_rows
        self.dates = Dates(shared)
        self.forecasts = np.array([floats(shared, f"forecast_{i}") for i in range(len(systems))])
        self.actuals = np.array([floats(shared, f"actual_{i}") for i in range(len(systems))])
        self.losses = (self.forecasts - self.actuals) ** 2

    def daily_losses(self) -> np.ndarray:
        return np.array([self.dates.daily_means(losses) for losses in self.losses])


def compare_methods(rows: pa.Table, by: Sequence[str], reference: str = "mmarp") -> pa.Table:
    """One row per group and `baseline`; each difference is the reference minus that baseline.

    `rows` has the `by` columns, method, symbol, trading_date, forecast_return and actual_return.
    A group without the reference gives no rows.
    """

    def compare(group: pa.Table) -> Iterator[Record]:
        methods = {key["method"]: members for key, members in split(group, ["method"])}
        if (reference_rows := methods.pop(reference, None)) is not None:
            for baseline, baseline_rows in methods.items():
                pair = SharedDays([reference_rows, baseline_rows])
                yield {"baseline": baseline, "n": pair.n, **_differences(pair)}

    fields = [
        pa.field("baseline", pa.string()),
        pa.field("n", pa.int64()),
        *float_fields("mse_difference", "dm_statistic", "dm_p_value"),
        *float_fields("ic_difference", "ic_difference_low", "ic_difference_high"),
    ]
    return tabulate(rows, by, fields, compare)


def _differences(pair: SharedDays) -> Record:
    if not pair.n:
        return {}
    ours, theirs = zip(pair.forecasts, pair.actuals, strict=True)
    figures = {
        "mse_difference": (pair.losses[0] - pair.losses[1]).mean(),
        "ic_difference": correlation(*ours) - correlation(*theirs),
    }
    if pair.dates.are_enough:
        draws = pair.dates.drawn_correlations(*ours) - pair.dates.drawn_correlations(*theirs)
        figures |= pair.dates.interval("ic_difference", draws)
        figures |= _diebold_mariano(*pair.daily_losses())
    return figures


def _diebold_mariano(ours: np.ndarray, theirs: np.ndarray) -> Record:
    if np.ptp(ours - theirs) <= ROUNDING * ours.mean():
        return {}
    from statsmodels.tsa.stattools import diebold_mariano_test

    # The two series are losses already, so the criterion hands them through.
    test = diebold_mariano_test(
        np.zeros_like(ours),
        ours,
        theirs,
        criterion=lambda _, losses: losses,
        lags=hac_lags(len(ours)),
        harvey_adj=True,
    )
    return {"dm_statistic": test.statistic, "dm_p_value": test.pvalue}


def confidence_set(rows: pa.Table, by: Sequence[str], candidate: Sequence[str]) -> pa.Table:
    """One row per group and candidate: whether it is in the 90% model confidence set.

    `rows` has the `by` columns, the `candidate` columns that name one system, symbol,
    trading_date, forecast_return and actual_return.
    """

    def rank(group: pa.Table) -> Iterator[Record]:
        names, systems = zip(*split(group, candidate), strict=True)
        shared = SharedDays(systems)
        if not shared.dates.are_enough:
            yield from ({**name, "n": shared.n} for name in names)
            return
        for name, p_value in zip(names, _set_p_values(shared.daily_losses()), strict=True):
            yield {**name, "n": shared.n, "p_value": p_value, "is_in_set": p_value >= SET_SIZE}

    fields = [
        *fields_of(rows, candidate),
        pa.field("n", pa.int64()),
        pa.field("p_value", pa.float64()),
        pa.field("is_in_set", pa.bool_()),
    ]
    return tabulate(rows, by, fields, rank)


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
        block_size=block_length(losses.shape[1]),
        bootstrap="circular",
        seed=SEED,
    )
    procedure.compute()
    return procedure.pvalues["Pvalue"].loc[positions].tolist()
