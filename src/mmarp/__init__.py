"""Simulate a market with a language model, in dbt and DuckDB."""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection


def connect(
    home: str | Path | None = None, *, model: str | None = None, dtype: str | None = None
) -> DuckDBPyConnection:
    """The published tables, read-only, with the SQL functions that score your own prompts.

    `home` defaults to `$MMARP_HOME`, or `warehouse/`. The model and its settings default to
    those of the last build. docs/sql.md describes the functions.
    """
    from mmarp.analyst import open_with_functions

    return open_with_functions(home, model, dtype)
