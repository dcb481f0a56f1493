"""Hands mmarp.statistics the rows that several Python models share."""

from collections.abc import Sequence

import pyarrow as pa
from duckdb import DuckDBPyRelation

_DAY = """experiment, symbol, trading_date, asset_class, timing, split, cutoff_at, outcome_at,
    scaled_return"""


def blended_days(signals: DuckDBPyRelation) -> pa.Table:
    """One row per asset-day of int_calibrated_signals, with the forecasts that it blends."""
    parts = "list(struct_pack(method, scaled_forecast)) as parts"
    return signals.filter("is_blended").aggregate(f"{_DAY}, {parts}", _DAY).to_arrow_table()


def method_names(methods: DuckDBPyRelation, condition: str) -> Sequence[str]:
    chosen = methods.filter(condition).project("method").distinct().order("method")
    return [name for (name,) in chosen.fetchall()]


def ranked_sums(sums: DuckDBPyRelation, ranks: DuckDBPyRelation) -> pa.Table:
    """The whole sample's sums, beside those of its ranks."""
    day = "experiment, asset_class, split, horizon_days, method, trading_date"
    return sums.filter("cut = 'all'").join(ranks, day).to_arrow_table()
