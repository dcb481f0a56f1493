"""Each method's IC on rows that all share, and how far some lead it."""

from collections.abc import Iterator, Sequence

import numpy as np
import pyarrow as pa

from mmarp.statistics.bootstrap import Dates, correlation
from mmarp.statistics.groups import Record, float_fields, floats, in_date_order, split, tabulate


def correlations(rows: pa.Table, by: Sequence[str], leaders: Sequence[str]) -> pa.Table:
    """One row per group and method: `ic`, and for each leader `NAME_lead`, with 95% intervals.

    `rows` has the `by` columns, method, symbol, trading_date, forecast_return and actual_return,
    with the same asset-days for every method.
    """

    def measure(group: pa.Table) -> Iterator[Record]:
        methods = {key["method"]: in_date_order(own) for key, own in split(group, ["method"])}
        ics = {method: _ic_and_draws(own) for method, own in methods.items()}
        dates = Dates(next(iter(methods.values())))
        for method, (ic, draws) in ics.items():
            record = {"method": method, "n": len(methods[method]), "ic": ic}
            record |= dates.interval("ic", draws)
            for leader in ics.keys() & set(leaders) - {method}:
                record[f"{leader}_lead"] = ics[leader][0] - ic
                record |= dates.interval(f"{leader}_lead", ics[leader][1] - draws)
            yield record

    figures = ["ic", *(f"{leader}_lead" for leader in leaders)]
    ends = float_fields(*(figure + end for figure in figures for end in ("", "_low", "_high")))
    fields = [pa.field("method", pa.string()), pa.field("n", pa.int64()), *ends]
    return tabulate(rows, by, fields, measure)


def _ic_and_draws(rows: pa.Table) -> tuple[float, np.ndarray]:
    pair = floats(rows, "forecast_return"), floats(rows, "actual_return")
    is_often_made = Dates(rows.filter(pair[0] != 0)).are_enough
    draws = Dates(rows).drawn_correlations(*pair) if is_often_made else np.array([np.nan])
    return correlation(*pair), draws
