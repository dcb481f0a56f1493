"""Turns Yahoo's bars into finished days at the prices that were really traded."""

from collections.abc import Mapping
from datetime import date, datetime, time, timedelta
from typing import Any

import pandas as pd

# Quotes reach Yahoo late, and a closing auction ends after the session does.
SETTLING_TIME = timedelta(minutes=30)


def splits_in(bars: pd.DataFrame) -> dict[date, float]:
    ratios = bars["Stock Splits"]
    return {stamp.date(): ratio for stamp, ratio in ratios[(ratios > 0) & (ratios != 1)].items()}


def daily_prices(bars: pd.DataFrame, metadata: Mapping[str, Any], now: datetime) -> pd.DataFrame:
    """Open, close and dividend_factor by date, with Yahoo's adjustment for splits undone."""
    days = pd.DataFrame(
        {
            "open": bars["Open"].where(bars["Open"] != 0),
            "close": bars["Close"],
            "dividend_factor": (bars["Adj Close"] / bars["Close"]).ffill(),
        }
    ).set_axis(bars.index.date)
    # A split of today counts too: Yahoo has applied it, though the day's bar is unfinished.
    for split_date, ratio in splits_in(bars).items():
        days.loc[days.index < split_date, ["open", "close"]] *= ratio
    today = now.astimezone(bars.index.tz).date()
    session = metadata["currentTradingPeriod"]["regular"]
    has_closed = session["start"].date() == today and now >= session["end"] + SETTLING_TIME
    is_finished = days.index <= today if has_closed else days.index < today
    return days[is_finished].dropna(subset="close")


def hourly_closes(bars: pd.DataFrame, zone: str, close_time: time, now: datetime) -> pd.DataFrame:
    """Each weekday's price at `close_time`, from the hourly bar that ends then."""
    ends = (bars.index + timedelta(hours=1)).tz_convert(zone)
    is_close = (ends.time == close_time) & (ends.day_of_week < 5) & (ends + SETTLING_TIME <= now)
    closes = bars["Close"].set_axis(ends.date)[is_close].dropna()
    return pd.DataFrame({"open": float("nan"), "close": closes, "dividend_factor": 1.0})
