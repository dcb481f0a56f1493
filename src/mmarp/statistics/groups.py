"""Arrow tables in and out: split rows into groups, and collect each group's figures."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np
import pyarrow as pa

Record = dict[str, Any]


def split(rows: pa.Table, by: Sequence[str]) -> Iterator[tuple[Record, pa.Table]]:
    """Each group's key and rows, in key order. A null is a key like any other."""
    if not rows.num_rows:
        return
    if not by:
        yield {}, rows
        return
    rows = rows.combine_chunks()
    numbered = rows.select(by).append_column("_row", pa.array(np.arange(rows.num_rows)))
    groups = numbered.group_by(by).aggregate([("_row", "list")])
    groups = groups.sort_by([(name, "ascending") for name in by])
    for key, members in zip(groups.select(by).to_pylist(), groups["_row_list"], strict=True):
        yield key, rows.take(members.values)


def in_date_order(rows: pa.Table) -> pa.Table:
    """One fixed order, so that even rounding does not depend on how the rows arrived."""
    return rows.sort_by([("trading_date", "ascending"), ("symbol", "ascending")])


def floats(rows: pa.Table, name: str) -> np.ndarray:
    """A column as doubles, with NaN for null."""
    return rows[name].cast(pa.float64()).to_numpy()


def fields_of(rows: pa.Table, names: Sequence[str]) -> list[pa.Field]:
    return [pa.field(name, rows.schema.field(name).type) for name in names]


def float_fields(*names: str) -> list[pa.Field]:
    return [pa.field(name, pa.float64()) for name in names]


def tabulate(
    rows: pa.Table,
    by: Sequence[str],
    fields: Sequence[pa.Field],
    measure: Callable[[pa.Table], Iterable[Record]],
) -> pa.Table:
    """The keys and `fields` of every record that `measure` yields for a group.

    A figure that is left out or is not finite becomes null, so formulas need not guard against
    dividing by zero.
    """
    with np.errstate(divide="ignore", invalid="ignore"):
        records = [
            key | {name: value for name, value in record.items() if _is_defined(value)}
            for key, group in split(rows, by)
            for record in measure(group)
        ]
    return pa.Table.from_pylist(records, schema=pa.schema([*fields_of(rows, by), *fields]))


def _is_defined(value: Any) -> bool:
    return not isinstance(value, float) or math.isfinite(value)
