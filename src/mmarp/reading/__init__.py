"""Reads a dataset's files and tables into Arrow tables of fixed schemas. See docs/files.md."""

from pathlib import Path

import pyarrow as pa

from mmarp.reading import assets, price_fixes, prices, scenarios, signals, texts
from mmarp.reading.tables import Table, Tables

__all__ = ["Table", "read_table"]

_READERS = {
    "assets": (assets.read_assets, assets.SCHEMA),
    "price_fixes": (price_fixes.read_price_fixes, price_fixes.SCHEMA),
    "prices": (prices.read_prices, prices.SCHEMA),
    "scenarios": (scenarios.read_scenarios, scenarios.SCHEMA),
    "signals": (signals.read_signals, signals.SCHEMA),
    "texts": (texts.read_texts, texts.SCHEMA),
}


def read_table(
    kind: str, folder: str | Path | None, aliases: pa.Table, tables: Tables | None = None
) -> pa.Table:
    """`folder` may be a DuckDB file. Each of `tables` replaces the part that its key names."""
    read, schema = _READERS[kind]
    # `dbt build --empty` loads no aliases, and wants only the columns.
    if not len(aliases):
        return schema.empty_table()
    return read(None if folder is None else Path(folder).expanduser(), aliases, tables or {})
