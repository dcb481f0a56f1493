"""Reads a dataset folder into Arrow tables of fixed schemas. See docs/files.md."""

from pathlib import Path

import pyarrow as pa

from mmarp.reading import assets, price_fixes, prices, scenarios, signals, texts

_READERS = {
    "assets": (assets.read_assets, assets.SCHEMA),
    "price_fixes": (price_fixes.read_price_fixes, price_fixes.SCHEMA),
    "prices": (prices.read_prices, prices.SCHEMA),
    "scenarios": (scenarios.read_scenarios, scenarios.SCHEMA),
    "signals": (signals.read_signals, signals.SCHEMA),
    "texts": (texts.read_texts, texts.SCHEMA),
}


def read_table(kind: str, folder: str | Path, aliases: pa.Table) -> pa.Table:
    """`dbt build --empty` loads no aliases, and wants only the columns."""
    read, schema = _READERS[kind]
    return read(Path(folder).expanduser(), aliases) if len(aliases) else schema.empty_table()
