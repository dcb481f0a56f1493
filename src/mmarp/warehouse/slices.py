"""Brings a large relation into Python a slice at a time."""

from collections.abc import Callable, Iterator, Sequence

import pyarrow as pa
from duckdb import ColumnExpression, ConstantExpression, DuckDBPyRelation


def slices(rows: DuckDBPyRelation, keys: Sequence[str]) -> Iterator[tuple[tuple, DuckDBPyRelation]]:
    """Each value of `keys`, in order, with its rows."""
    for values in rows.project(", ".join(keys)).distinct().order("all").fetchall():
        own = rows
        for key, value in zip(keys, values, strict=True):
            own = own.filter(ColumnExpression(key) == ConstantExpression(value))
        yield values, own


def measure_slices(
    rows: DuckDBPyRelation, keys: Sequence[str], measure: Callable[[pa.Table], pa.Table]
) -> pa.Table:
    parts = [rows.limit(0), *(own for _, own in slices(rows, keys))]
    return pa.concat_tables(measure(part.to_arrow_table()) for part in parts)
