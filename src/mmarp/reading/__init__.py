"""Reads a dataset folder into Arrow tables of fixed schemas. See docs/files.md."""

from mmarp.reading.assets import read_assets
from mmarp.reading.price_fixes import read_price_fixes
from mmarp.reading.prices import read_prices
from mmarp.reading.scenarios import read_scenarios
from mmarp.reading.signals import read_signals
from mmarp.reading.texts import read_texts

__all__ = [
    "read_assets",
    "read_price_fixes",
    "read_prices",
    "read_scenarios",
    "read_signals",
    "read_texts",
]
