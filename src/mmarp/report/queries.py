"""Runs the files of sql/ on the published database."""

from importlib.resources import files
from typing import Any

from duckdb import DuckDBPyConnection

Row = dict[str, Any]


def rows(connection: DuckDBPyConnection, query: str, **parameters: Any) -> list[Row]:
    sql = files("mmarp.report").joinpath("sql", f"{query}.sql").read_text(encoding="utf-8")
    result = connection.execute(sql, parameters)
    names = [column[0] for column in result.description or []]
    return [dict(zip(names, row, strict=True)) for row in result.fetchall()]
