"""Small operations on Arrow columns, shared by the readers."""

from functools import cache
from typing import Any

import duckdb
import pyarrow as pa
import pyarrow.compute as pc

type Column = pa.Array | pa.ChunkedArray
NO_TEXT = pa.scalar(None, pa.string())
SPACES = " \t\r\n\u00a0\u202f\u2009\u200b\ufeff"


def constant(value: str | None, length: int) -> pa.Array:
    return pa.repeat(pa.scalar(value, pa.string()), length)


def whole(column: Column) -> pa.Array:
    if isinstance(column, pa.Array):
        return column
    return column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()


def trimmed(column: Column) -> Column:
    """The cells as text without outer spaces; an empty cell is null."""
    text = pc.utf8_trim(column.cast(pa.string()), SPACES)
    return pc.if_else(pc.equal(text, ""), NO_TEXT, text)


def matches(column: Column, pattern: str) -> Column:
    return pc.match_substring_regex(column, pattern).fill_null(False)


def first_true(mask: Column) -> int | None:
    index = pc.index(mask, True).as_py()
    return index if index >= 0 else None


def first_problem(known: Column, checks: dict[str, Column]) -> Column:
    """Each row's known problem, else the name of the first check that it trips."""
    found = [pc.if_else(mask, reason, NO_TEXT) for reason, mask in checks.items()]
    return pc.coalesce(known, *found)


def stack(tables: list[pa.Table], schema: pa.Schema) -> pa.Table:
    parts = [table.select(schema.names).cast(schema) for table in tables]
    return pa.concat_tables(parts or [schema.empty_table()])


def query(sql: str, cells: dict[str, Column], **parameters: Any) -> pa.Table:
    """Runs SQL over the given columns, as the table `cells`, keeping the order of rows."""
    with _database().cursor() as cursor:
        cursor.register("cells", pa.table(cells))
        return cursor.sql(sql, params=parameters or None).to_arrow_table()


@cache
def _database() -> duckdb.DuckDBPyConnection:
    return duckdb.connect().execute("""
        set global TimeZone = 'UTC';
        create macro local_time(utc, zone) as timezone(zone::varchar, timezone('UTC', utc));
        create macro in_utc(wall, zone) as make_timestamp(epoch_us(timezone(zone::varchar, wall)))
    """)
