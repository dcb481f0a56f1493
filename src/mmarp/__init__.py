"""Simulate a market with a language model, in dbt and DuckDB."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

    from mmarp.notebook.simulation import Simulation


def connect(
    home: str | Path | None = None, *, model: str | None = None, dtype: str | None = None
) -> DuckDBPyConnection:
    """The published tables, read-only, with the SQL functions that score your own prompts.

    `home` defaults to `$MMARP_HOME`, or `warehouse/`. The model and its settings default to
    those of the last build. docs/sql.md describes the functions.
    """
    from mmarp.analyst import open_with_functions

    return open_with_functions(home, model, dtype)


def simulate(
    name: str,
    texts: str | Iterable[str],
    model: str | Path | None = None,
    *,
    asset_class: str = "stock",
    symbol: str | None = None,
    last_close: float = 100,
    experiment: str = "forecast",
    dtype: str | None = None,
) -> Simulation:
    """Demand, supply and their crossing for an asset that has these headlines. It needs no build.

    `experiment` is the row of seeds/experiments.csv that gives the prompts, the grid and the
    default model. Only some prompts show `symbol` and `last_close`. See docs/notebook.md.
    """
    from mmarp.notebook.market import simulate_market

    asset = {"name": name, "symbol": symbol or name, "asset_class": asset_class.lower()}
    headlines = [texts] if isinstance(texts, str) else list(map(str, texts))
    chosen = {"model": model and str(model), "dtype": dtype, "experiments": [experiment]}
    settings = {name: value for name, value in chosen.items() if value}
    return simulate_market(asset | {"currency": "USD"}, headlines, last_close, settings)
