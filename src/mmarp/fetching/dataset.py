"""One fetch from start to end."""

import re
import tempfile
from collections.abc import Callable, Sequence
from datetime import UTC, date, datetime, timedelta
from functools import partial
from pathlib import Path

import pyarrow as pa

from mmarp.errors import MmarpError
from mmarp.fetching import feeds, sn2, yahoo
from mmarp.fetching.attempts import Attempts
from mmarp.fetching.extras import require
from mmarp.fetching.headlines import add_headlines
from mmarp.fetching.ledger import Ledger
from mmarp.fetching.prices import extend_prices, price_file

DEFAULT_HISTORY = timedelta(days=365)
SYMBOL = re.compile(r"[A-Z0-9^][A-Z0-9.=&_-]*")
Report = Callable[[str], None]


def fetch_latest(
    folder: Path,
    aliases: pa.Table,
    symbols: Sequence[str] = (),
    new_feeds: Sequence[str] = (),
    *,
    start: date | None = None,
    with_news: bool = True,
    now: datetime | None = None,
    report: Report = print,
) -> None:
    """Fetches the named symbols, or else every listed feed and every asset priced by Yahoo."""
    clock = (lambda: now) if now else partial(datetime.now, UTC)
    ledger = Ledger(folder, aliases)
    chosen_feeds = [feeds.Feed.parse(feed) for feed in new_feeds]
    if not symbols:
        chosen_feeds += feeds.listed_feeds(ledger)
        symbols = [
            symbol
            for symbol in ledger.assets
            if not ledger.other_price_file(symbol, price_file(symbol))
        ]
    symbols = _checked(symbols)
    if not symbols and not chosen_feeds:
        raise MmarpError(f"Nothing to fetch. Name some symbols, as in: mmarp fetch {folder} AAPL")
    for feed in chosen_feeds:
        if feed.symbol and feed.symbol not in (*ledger.assets, *symbols):
            raise MmarpError(
                f"The feed at {feed.host} is for {feed.symbol}, which assets.csv lacks."
            )
    if symbols:
        require("yfinance")

    def prices(symbol: str) -> str:
        if other := ledger.other_price_file(symbol, price_file(symbol)):
            return f"they stay as they are in {other}"
        first_day = start or (clock() - DEFAULT_HISTORY).date()
        return f"{extend_prices(ledger, symbol, first_day, clock())} new days"

    def headlines(symbol: str) -> str:
        found = yahoo.get_headlines(symbol)
        return f"{add_headlines(ledger, f'news/yahoo/{symbol}.csv', symbol, found, clock())} new"

    def feed_headlines(feed: feeds.Feed) -> str:
        found = feeds.get_headlines(feed)
        feeds.remember(ledger, feed)
        return f"{add_headlines(ledger, feed.news_file, feed.symbol, found, clock())} new"

    attempts = Attempts(ledger, report)
    for symbol in symbols:
        attempts.fetch(f"{symbol} prices", partial(prices, symbol))
        if with_news:
            attempts.fetch(f"{symbol} headlines", partial(headlines, symbol))
    for feed in dict.fromkeys(chosen_feeds):
        attempts.fetch(f"{feed.host} headlines", partial(feed_headlines, feed))
    attempts.raise_if_missed()


def fetch_sn2(
    folder: Path,
    aliases: pa.Table,
    symbols: Sequence[str] = (),
    *,
    repository: str | None = None,
    report: Report = print,
) -> None:
    """Fetches the named stocks of the SN2 data, or else the paper's five."""
    ledger = Ledger(folder, aliases)
    symbols = _checked(symbols or list(sn2.PAPER_STOCKS))
    for symbol in symbols:
        if other := ledger.other_price_file(symbol, sn2.price_file(symbol)):
            raise MmarpError(
                f"{other} holds prices of {symbol}, which SN2's may not match. Use another folder."
            )
    with tempfile.TemporaryDirectory() as clone, ledger.transaction():
        sn2.check_out(repository or sn2.REPOSITORY, symbols, Path(clone))
        for symbol in symbols:
            days, files = sn2.copy_stock(ledger, symbol, Path(clone))
            report(f"{symbol}: {days} days of prices, {files} files of tweets")


def _checked(symbols: Sequence[str]) -> list[str]:
    """Symbols become the names of files and parts of URLs."""
    tickers = [ticker for symbol in symbols for ticker in symbol.upper().split(",") if ticker]
    for ticker in tickers:
        if not SYMBOL.fullmatch(ticker):
            raise MmarpError(f"{ticker!r} is not a ticker, such as AAPL, BRK-B or EURUSD=X.")
    return list(dict.fromkeys(tickers))
