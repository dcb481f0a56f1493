"""Splits rows into groups, and collects each group's figures in an Arrow table."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from threadpoolctl import threadpool_limits

Record = dict[str, Any]
N = pa.field("n", pa.int64())


def split(rows: pd.DataFrame, by: Sequence[str]) -> Iterator[tuple[Record, pd.DataFrame]]:
    """Each group's key and rows, in key order. A null is a key like any other."""
    if by:
        for key, group in rows.groupby(list(by), dropna=False):
            yield dict(zip(by, key, strict=True)), group
    elif len(rows):
        yield {}, rows


def fields_of(rows: pa.Table, *names: str) -> list[pa.Field]:
    return [pa.field(name, rows.schema.field(name).type) for name in names]


def float_fields(*names: str) -> list[pa.Field]:
    return [pa.field(name, pa.float64()) for name in names]


def estimate_fields(*names: str) -> list[pa.Field]:
    return float_fields(*(name + end for name in names for end in ("", "_low", "_high")))


def tabulate(
    rows: pa.Table,
    by: Sequence[str],
    fields: Sequence[pa.Field],
    measure: Callable[[pd.DataFrame], Iterable[Record]],
) -> pa.Table:
    """The keys and `fields` of every record that `measure` yields for a group.

    A figure that is left out or is not finite becomes null, so formulas need not guard against
    dividing by zero.
    """
    # The products are small. On a busy machine their threads would mostly wait for each other.
    with np.errstate(divide="ignore", invalid="ignore"), threadpool_limits(1, "blas"):
        records = [
            {name: value for name, value in (key | record).items() if _is_defined(value)}
            for key, group in split(rows.to_pandas(date_as_object=False), by)
            for record in measure(group)
        ]
    return pa.Table.from_pylist(records, schema=pa.schema([*fields_of(rows, *by), *fields]))


def _is_defined(value: Any) -> bool:
    return not isinstance(value, float) or math.isfinite(value)
