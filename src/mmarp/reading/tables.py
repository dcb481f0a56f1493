"""Tables of a database, which are read as Parquet files of the same columns are."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyRelation

from mmarp.reading.data_file import DataFile
from mmarp.reading.sheet import PART_ROWS, Sheet, origin_of
from mmarp.reading.vocabulary import Vocabulary


class Table(NamedTuple):
    name: str
    """What `source_file` shows, and its key in sources.yml."""
    rows: DuckDBPyRelation


type Tables = Mapping[str, Table]
NO_TABLES: Tables = {}

_STAMPS = ("timestamp", "timestamp_s", "timestamp_ms", "timestamp_ns", "timestamp with time zone")
# How a column of each type becomes cells. Any other is read as its text.
_CELLS = {
    **dict.fromkeys(("double", "float", "decimal", "integer", "bigint"), "{0}"),
    **dict.fromkeys(("list", "array", "struct", "map", "variant"), "to_json({0})::varchar"),
    # An infinite date stands for none, as in the delisting date of a listed stock.
    **dict.fromkeys(("date", *_STAMPS), "if(isfinite({0}), {0}, null)"),
    "blob": "try(decode({0}))",
}


def read_relation(
    rows: DuckDBPyRelation, file: DataFile, vocabulary: Vocabulary
) -> Iterator[Sheet]:
    """Until this ends or is closed, the relation's connection can run nothing else."""
    names, needed, next_row = rows.columns, set(vocabulary.needed(rows.columns, file)), 1
    cells = (
        _CELLS.get(kind.id, "{0}::varchar").format(f"#{place}") if name in needed else "null"
        for place, (name, kind) in enumerate(zip(names, rows.types, strict=True), 1)
    )
    with rows.select(", ".join(cells)).to_arrow_reader(PART_ROWS) as batches:
        for batch in batches:
            origin = origin_of(file, next_row + np.arange(len(batch)))
            yield Sheet(file, names, list(map(_in_utc, batch.columns)), origin)
            next_row += len(batch)


def _in_utc(column: pa.Array) -> pa.Array:
    """DuckDB labels an instant with the connection's zone, which says nothing about the data."""
    has_zone = pa.types.is_timestamp(column.type) and column.type.tz
    return column.cast(pa.timestamp(column.type.unit, "UTC")) if has_zone else column
