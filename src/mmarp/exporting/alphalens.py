"""Writes tradable forecasts as the factor and the prices that alphalens takes.

Alphalens pairs a factor with the change in price from its date to the next row. So a forecast is
dated one row before its trading day, and the prices compound the returns that were forecast.
Filed closes would not do: they hold splits, and for `pre_open` the night's move.
"""

from pathlib import Path

import pandas as pd
from duckdb import DuckDBPyConnection

from mmarp.errors import MmarpError
from mmarp.files import write_atomically
from mmarp.published import chosen_experiment

_OUTCOMES = """
    select trading_date::timestamp as date, symbol as asset, forecast_return as factor,
        actual_return, is_tradable
    from forecasts
    where experiment = ? and method = ? and actual_return is not null
"""


def write_factor(
    connection: DuckDBPyConnection, folder: Path, experiment: str | None, method: str
) -> list[Path]:
    """Returns the paths of `factor.parquet` and `prices.parquet`."""
    experiment = chosen_experiment(connection, experiment)
    outcomes = connection.execute(_OUTCOMES, [experiment, method]).df()
    if not outcomes["is_tradable"].any():
        raise MmarpError(
            f"The experiment {experiment} has no tradable forecast by the method {method} with a "
            "known outcome. A nowcast is never tradable; the table forecasts lists the methods."
        )
    returns = outcomes.pivot(index="date", columns="asset", values="actual_return")
    dates = returns.index.insert(0, returns.index[0] - pd.offsets.BDay())
    prices = 100 * (1 + returns.reindex(dates).fillna(0)).cumprod()

    tradable = outcomes[outcomes["is_tradable"]]
    dated = tradable.assign(date=dates[dates.get_indexer(tradable["date"]) - 1])
    factor = dated.set_index(["date", "asset"])[["factor"]].sort_index()

    files = {folder / "factor.parquet": factor, folder / "prices.parquet": prices}
    for path, frame in files.items():
        write_atomically(path, frame.to_parquet())
    return list(files)
