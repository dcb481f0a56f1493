"""The two questions that we put to Yahoo Finance, through yfinance."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from functools import partial
from types import SimpleNamespace
from typing import Any

import pandas as pd

from mmarp.errors import MmarpError
from mmarp.fetching.attempts import PassingError
from mmarp.fetching.extras import require
from mmarp.fetching.headlines import Headline

NEWS_PER_FETCH = 100


def get_bars(symbol: str, start: date, interval: str) -> tuple[pd.DataFrame, Mapping[str, Any]]:
    """Bars that are adjusted for splits but not for dividends, and the market's metadata."""
    with _ticker(symbol) as ticker:
        bars = ticker.history(start=str(start), interval=interval, auto_adjust=False, actions=True)
        if bars.empty:
            raise MmarpError(f"Yahoo Finance has no prices for {symbol} since {start}.")
        return bars, ticker.get_history_metadata()


def get_headlines(symbol: str) -> list[Headline]:
    with _ticker(symbol) as ticker:
        # yfinance takes an error's JSON for a page without stories, and has no setting for that.
        ticker._data = SimpleNamespace(post=partial(_checked, ticker._data.post))
        return [_headline(article["content"]) for article in ticker.get_news(count=NEWS_PER_FETCH)]


def _checked(post: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
    response = post(*arguments, **options)
    if response.status_code >= 400 or not (response.json().get("data") or {}).get("lightyearList"):
        raise ValueError(f"it answered {response.status_code}, with no list of stories")
    return response


def _headline(item: Mapping[str, Any]) -> Headline:
    # A story that was edited is displayed with a later time.
    return Headline(
        item["id"] or "", item["title"] or "", [item["pubDate"], item.get("displayTime")]
    )


@contextmanager
def _ticker(symbol: str) -> Iterator[Any]:
    yfinance = require("yfinance")
    # By default yfinance logs a failure and returns an empty table.
    yfinance.config.debug.hide_exceptions = False
    try:
        yield yfinance.Ticker(symbol)
    except MmarpError:
        raise
    except yfinance.exceptions.YFTickerMissingError as error:
        raise MmarpError(
            f"Yahoo Finance has no prices for {symbol} ({error.rationale}). Use Yahoo's spelling, "
            "such as BRK-B, SAP.DE or EURUSD=X, and take a delisted asset out of assets.csv."
        ) from None
    # yfinance passes on whatever its HTTP client or its parsing raises.
    except Exception as error:
        # Or the next try would be given the same answer again.
        yfinance.data.YfData.cache_get.cache_clear()
        cause = " ".join(str(error).split())[:200]
        raise PassingError(
            f"Yahoo Finance failed for {symbol} ({cause}). Try again later."
        ) from None
