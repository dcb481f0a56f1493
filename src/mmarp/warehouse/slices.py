"""Brings a large relation into Python a slice at a time."""

from collections.abc import Iterator, Sequence

from duckdb import ColumnExpression, ConstantExpression, DuckDBPyRelation


def slices(rows: DuckDBPyRelation, keys: Sequence[str]) -> Iterator[tuple[tuple, DuckDBPyRelation]]:
    """Each value of `keys`, in order, with its rows."""
    for values in rows.project(", ".join(keys)).distinct().order("all").fetchall():
        own = rows
        for key, value in zip(keys, values, strict=True):
            own = own.filter(ColumnExpression(key) == ConstantExpression(value))
        yield values, own
