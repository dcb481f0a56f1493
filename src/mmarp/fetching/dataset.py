"""One fetch from start to end. Nothing is written until every source has answered."""

import re
import tempfile
from collections.abc import Callable, Sequence
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import pyarrow as pa

from mmarp.errors import MmarpError
from mmarp.fetching import feeds, sn2, yahoo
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
    now = now or datetime.now(UTC)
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
    for symbol in symbols:
        if other := ledger.other_price_file(symbol, price_file(symbol)):
            summary = f"prices stay as they are in {other}"
        else:
            days = extend_prices(ledger, symbol, start or (now - DEFAULT_HISTORY).date(), now)
            summary = f"{days} new days"
        if with_news:
            found = yahoo.get_headlines(symbol)
            count = add_headlines(ledger, f"news/yahoo/{symbol}.csv", symbol, found, now)
            summary += f", {count} new headlines"
        report(f"{symbol}: {summary}")
    for feed in dict.fromkeys(chosen_feeds):
        count = add_headlines(ledger, feed.news_file, feed.symbol, feeds.get_headlines(feed), now)
        feeds.remember(ledger, feed)
        report(f"{feed.host}: {count} new headlines")
    ledger.changes.commit()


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
    with tempfile.TemporaryDirectory() as clone:
        sn2.check_out(repository or sn2.REPOSITORY, symbols, Path(clone))
        for symbol in symbols:
            days, files = sn2.copy_stock(ledger, symbol, Path(clone))
            report(f"{symbol}: {days} days of prices, {files} files of tweets")
    ledger.changes.commit()


def _checked(symbols: Sequence[str]) -> list[str]:
    """Symbols become the names of files and parts of URLs."""
    tickers = [ticker for symbol in symbols for ticker in symbol.upper().split(",") if ticker]
    for ticker in tickers:
        if not SYMBOL.fullmatch(ticker):
            raise MmarpError(f"{ticker!r} is not a ticker, such as AAPL, BRK-B or EURUSD=X.")
    return list(dict.fromkeys(tickers))
