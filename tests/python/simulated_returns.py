"""Simulated forecasts and returns for the tests of the statistics."""

from functools import partial

import numpy as np
import pyarrow as pa
from scipy.stats import rankdata

from mmarp.statistics.sums import pair_sums


def days(count):
    return np.datetime64("2001-01-01") + np.arange(count, dtype="timedelta64[D]")


def panel(**columns):
    """Rows from arrays of shape (dates, assets); a string is repeated on every row."""
    dates, assets = next(v.shape for v in columns.values() if isinstance(v, np.ndarray))
    return pa.table(
        {
            "symbol": np.tile([f"S{number}" for number in range(assets)], dates),
            "trading_date": np.repeat(days(dates), assets),
        }
        | {
            name: [values] * (dates * assets) if isinstance(values, str) else values.ravel()
            for name, values in columns.items()
        }
    )


def forecast_rows(forecast, actual, **keys):
    """Sums by date, as the warehouse makes them, from arrays of shape (dates, assets)."""
    total = partial(np.sum, axis=1, dtype=float)
    ranks = (rankdata(values).reshape(values.shape) for values in (forecast, actual))
    sums = {
        **pair_sums(total, forecast, actual),
        **{f"rank_{name}": sums for name, sums in pair_sums(total, *ranks).items()},
        "hits": total(forecast * actual > 0),
        "calls": total(forecast * actual != 0),
        "made": total(forecast != 0),
    }
    labels = {name: [value] * len(actual) for name, value in ({"method": "ours"} | keys).items()}
    dates = days(len(actual))
    return pa.table({"trading_date": dates} | sums | labels)


def method_rows(actual, **forecasts):
    return pa.concat_tables(
        forecast_rows(forecast, actual, method=method) for method, forecast in forecasts.items()
    )


def noise(rng, dates=120, assets=4, persistence=0.2):
    """Standard normal values. Half their variance is shared by a date, and they persist."""
    values = (rng.normal(size=(dates, 1)) + rng.normal(size=(dates, assets))) / np.sqrt(2)
    for day in range(1, dates):
        values[day] = persistence * values[day - 1] + np.sqrt(1 - persistence**2) * values[day]
    return values


def only_row(table):
    (row,) = table.to_pylist()
    return row
