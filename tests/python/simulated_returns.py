"""Simulated forecasts and returns for the tests of the statistics."""

import numpy as np
import pyarrow as pa
from scipy.stats import rankdata


def panel(**columns):
    """Rows from arrays of shape (dates, assets); a string is repeated on every row."""
    dates, assets = next(v.shape for v in columns.values() if isinstance(v, np.ndarray))
    return pa.table(
        {
            "symbol": np.tile([f"S{number}" for number in range(assets)], dates),
            "trading_date": np.repeat(np.datetime64("2001-01-01") + np.arange(dates), assets),
        }
        | {
            name: [values] * (dates * assets) if isinstance(values, str) else values.ravel()
            for name, values in columns.items()
        }
    )


def forecast_rows(forecast, actual, **keys):
    return panel(
        forecast_return=forecast,
        actual_return=actual,
        forecast_rank=rankdata(forecast),
        actual_rank=rankdata(actual),
        **keys,
    )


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
