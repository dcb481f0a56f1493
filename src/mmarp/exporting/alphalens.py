"""Writes tradable forecasts as the factor and the prices that alphalens takes.

Alphalens pairs a factor with the change in price from its date to later rows. So a forecast is
dated one row before its trading day. Filed closes would not do as the prices: they hold splits,
and for `pre_open` the night's move.
"""

from pathlib import Path

from duckdb import DuckDBPyConnection

from mmarp.errors import MmarpError
from mmarp.files import write_atomically
from mmarp.published import chosen_experiment

_OUTCOMES = """
    select trading_date::timestamp as date, symbol as asset, forecast_return as factor,
        actual_return, is_tradable, timing
    from forecasts
    where experiment = ? and method = ? and actual_return is not null
"""
_INDEXES = """
    select trading_date::timestamp as date, symbol as asset, price_index from price_indexes
    where price_index is not null and symbol in (select unnest(?))
"""


def write_factor(
    connection: DuckDBPyConnection, folder: Path, experiment: str | None, method: str
) -> list[Path]:
    """Returns the paths of `factor.parquet` and `prices.parquet`."""
    experiment = chosen_experiment(connection, experiment)
    outcomes = connection.execute(_OUTCOMES, [experiment, method]).df()
    tradable = outcomes[outcomes["is_tradable"]]
    if tradable.empty:
        raise MmarpError(
            f"The experiment {experiment} has no tradable forecast by the method {method} with a "
            "known outcome. A nowcast is never tradable; the table forecasts lists the methods."
        )
    indexes = connection.execute(_INDEXES, [list(outcomes["asset"].unique())]).df()
    prices = indexes.pivot(index="date", columns="asset", values="price_index").ffill()
    if (outcomes["timing"] == "pre_open").any():
        returns = outcomes.pivot(index="date", columns="asset", values="actual_return")
        prices = 100 * (1 + returns.reindex(prices.index).fillna(0)).cumprod()

    dated = tradable.assign(date=prices.index[prices.index.get_indexer(tradable["date"]) - 1])
    factor = dated.set_index(["date", "asset"])[["factor"]].sort_index()

    files = {folder / "factor.parquet": factor, folder / "prices.parquet": prices}
    for path, frame in files.items():
        write_atomically(path, frame.to_parquet())
    return list(files)
