"""Finds the experiment and the asset-day that a user means, among those of the last build."""

from dataclasses import dataclass
from datetime import date

from duckdb import DuckDBPyConnection

from mmarp.errors import MmarpError

# As the macro largest_return has it.
LARGEST_RETURN = 0.25
_MOST_NAMED = 20


@dataclass(frozen=True)
class AssetDay:
    experiment: str
    symbol: str
    trading_date: date
    timing: str
    reference_price: float | None
    is_calibrated: bool


def chosen_experiment(connection: DuckDBPyConnection, experiment: str | None) -> str:
    """By default `forecast`, or the first by name if that was not built."""
    rows = connection.sql(
        "select experiment from experiment_settings order by experiment != 'forecast', experiment"
    ).fetchall()
    built = [name for (name,) in rows]
    return _among(built, experiment or built[0], "experiment")


def chosen_day(
    connection: DuckDBPyConnection, symbol: str, day: date | None, experiment: str | None
) -> AssetDay:
    """By default the day of the asset's latest forecast."""
    experiment = chosen_experiment(connection, experiment)
    symbols = connection.execute(
        "select distinct symbol from asset_days where experiment = ? order by symbol", [experiment]
    ).fetchall()
    symbol = _among([name for (name,) in symbols], symbol.strip().upper(), "symbol")
    rows = connection.execute(
        "select trading_date, timing, reference_price, "
        "weight is not null and asset_days.volatility is not null "
        "from asset_days inner join calibrations using (experiment, symbol, trading_date) "
        "where experiment = ? and symbol = ? and method = 'mmarp' "
        "order by reference_price is not null or is_next_day, trading_date",
        [experiment, symbol],
    ).fetchall()
    days = {row[0]: AssetDay(experiment, symbol, *row) for row in rows}
    if day and day not in days:
        nearest = min(days, key=lambda built: abs(built - day))
        raise MmarpError(
            f"The last build has no forecast of {symbol} for {day}. The nearest is for {nearest}."
        )
    return days[day or rows[-1][0]]


def _among(built: list[str], wanted: str, kind: str) -> str:
    if wanted not in built:
        names = ", ".join(built[:_MOST_NAMED]) + (" and more" if built[_MOST_NAMED:] else "")
        raise MmarpError(f"The last build has no {kind} {wanted}. It has {names}.")
    return wanted
