"""Extends an asset's price file. Filed rows never change, so neither do their prompts."""

from datetime import date, datetime, timedelta

import numpy as np
import pandas as pd

from mmarp.errors import MmarpError
from mmarp.fetching import yahoo
from mmarp.fetching.bars import daily_prices, hourly_closes, splits_in
from mmarp.fetching.ledger import Ledger
from mmarp.fetching.markets import FX_HOURS, describe

OVERLAP = timedelta(days=14)
HOURLY_HISTORY = timedelta(days=728)
BASIS_TOLERANCE = 0.01


def price_file(symbol: str) -> str:
    return f"prices/yahoo/{symbol}.csv"


def extend_prices(ledger: Ledger, symbol: str, start: date, now: datetime) -> int:
    """Returns the number of days added."""
    filed = ledger.prices_of(symbol).drop_duplicates("price_date").set_index("price_date")
    if len(filed):
        start = max(filed.index.min(), filed.index.max() - OVERLAP)
    if symbol.endswith("=X"):
        days, splits = _fx_closes(ledger, symbol, start, now), {}
    else:
        bars, metadata = yahoo.get_bars(symbol, start, "1d")
        ledger.add_asset(describe(symbol, metadata))
        days, splits = daily_prices(bars, metadata, now), splits_in(bars)
    if days.empty:
        raise MmarpError(f"Yahoo Finance has no finished day for {symbol} since {start}.")
    scale = _dividend_scale(days, filed, symbol)
    days["adjusted_close"] = days["close"] * days["dividend_factor"] * scale
    # Fixes go first: a kill between two renames must not leave a split without its fix.
    for day, ratio in splits.items():
        if days.index[0] < day <= days.index[-1]:
            ledger.add_fix(
                {"symbol": symbol, "date": day, "factor": _number(ratio), "reason": "Split"}
            )
    new = days[~days.index.isin(filed.index)][["open", "close", "adjusted_close"]].map(_number)
    rows = [{"symbol": symbol, "date": day, **row} for day, row in new.to_dict("index").items()]
    ledger.append(price_file(symbol), rows, "prices")
    return len(rows)


def _fx_closes(ledger: Ledger, symbol: str, start: date, now: datetime) -> pd.DataFrame:
    # Yahoo's daily FX close is a copy of that day's open, so it runs a day late.
    hours = ledger.assets.get(symbol, FX_HOURS)
    if hours.get("close_time") is None or hours["close_time"].minute:
        raise MmarpError(
            f"assets.csv: {symbol} is priced from hourly bars. "
            "Give it a timezone and a close_time on the hour."
        )
    bars, metadata = yahoo.get_bars(symbol, max(start, (now - HOURLY_HISTORY).date()), "1h")
    ledger.add_asset(describe(symbol, metadata))
    return hourly_closes(bars, hours["timezone"], hours["close_time"], now)


def _dividend_scale(days: pd.DataFrame, filed: pd.DataFrame, symbol: str) -> float:
    """What puts Yahoo's adjusted closes on the file's basis, where day one equals its close."""
    if filed.empty:
        return 1 / days["dividend_factor"].iloc[0]
    shared = days.index.intersection(filed.index).sort_values()
    ratio = (days["close"][shared] / filed["close"][shared]).median() if len(shared) else np.nan
    if not abs(ratio - 1) <= BASIS_TOLERANCE:
        found = f"are {ratio:.4g} times those" if len(shared) else "share no day with those"
        raise MmarpError(
            f"Yahoo's closes for {symbol} {found} in {price_file(symbol)}, and no split explains "
            "it. Try again tomorrow, or delete that file to fetch the whole history anew."
        )
    last = filed.loc[shared[-1]]
    return last["adjusted_close"] / last["close"] / days["dividend_factor"][shared[-1]]


def _number(value: float) -> str:
    # Yahoo's prices are single-precision floats: further digits are noise.
    if np.isnan(value):
        return ""
    return np.format_float_positional(value, precision=7, fractional=False, trim="-")
