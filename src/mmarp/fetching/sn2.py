"""Copies prices and tweets from the SN2 repository (Koa et al. 2024), the paper's stock data."""

import csv
import os
import subprocess
from collections.abc import Sequence
from datetime import date
from pathlib import Path

from mmarp.errors import MmarpError
from mmarp.fetching.ledger import Ledger, Row

REPOSITORY = "https://github.com/koa-fin/sn2"
PAPER_STOCKS = {
    "AAPL": "Apple",
    "MSFT": "Microsoft",
    "TSLA": "Tesla",
    "WMT": "Walmart",
    "XOM": "Exxon Mobil",
}
TESLA_FIX: Row = {
    "symbol": "TSLA",
    "date": date(2022, 7, 1),
    "factor": 3,
    "reason": "SN2 applies the 3-for-1 split of August 2022 from this date on",
}


def check_out(repository: str, symbols: Sequence[str], clone: Path) -> None:
    """Downloads only these symbols' tweets, out of the 55 stocks there."""
    _git("clone", "--depth=1", "--filter=blob:none", "--sparse", "--", repository, str(clone))
    folders = [f"tweet/raw/{symbol}" for symbol in symbols]
    _git("-C", str(clone), "sparse-checkout", "set", "--cone", "price/raw", *folders)


def price_file(symbol: str) -> str:
    return f"prices/sn2/{symbol}.csv"


def copy_stock(ledger: Ledger, symbol: str, clone: Path) -> tuple[int, int]:
    """Returns the numbers of days of prices, and of files of tweets."""
    bars = _read_bars(clone / "price" / "raw", symbol)
    name = PAPER_STOCKS.get(symbol, symbol)
    ledger.add_asset({"symbol": symbol, "name": name, "asset_class": "stock", "calendar": "XNYS"})
    if symbol == "TSLA" and _has_false_fall(bars):
        ledger.add_fix(TESLA_FIX)
    # Adj Close stays behind, because it changes its dividend basis midway.
    lines = ["date,open,close", *(f"{bar['Date']},{bar['Open']},{bar['Close']}" for bar in bars)]
    ledger.changes.write(price_file(symbol), "\n".join([*lines, ""]).encode())
    days = [
        path for path in sorted((clone / "tweet" / "raw" / symbol).glob("*")) if _is_plain(path)
    ]
    for path in days:
        ledger.changes.write(f"tweets/sn2/{symbol}/{path.name}", path.read_bytes())
    return len(bars), len(days)


def _read_bars(folder: Path, symbol: str) -> list[Row]:
    path = folder / f"{symbol}.csv"
    if not _is_plain(path):
        stocks = ", ".join(sorted(path.stem for path in folder.glob("*.csv")))
        raise MmarpError(f"The SN2 repository has no {symbol}. It has: {stocks or 'no prices'}.")
    bars = list(csv.DictReader(path.read_text("utf-8").splitlines()))
    if not bars or not {"Date", "Open", "Close"} <= bars[0].keys():
        raise MmarpError(f"The SN2 repository's {path.name} lacks Date, Open or Close.")
    return bars


def _has_false_fall(bars: list[Row]) -> bool:
    """Whether the fault is still there: the fix would put a false jump into mended prices."""
    closes = {bar["Date"]: bar["Close"] for bar in bars}
    before, after = closes.get("2022-06-30"), closes.get(str(TESLA_FIX["date"]))
    return bool(before and after and float(before) > 2 * float(after))


def _is_plain(path: Path) -> bool:
    return path.is_file() and not path.is_symlink()


def _git(*arguments: str) -> None:
    environment = os.environ | {"GIT_TERMINAL_PROMPT": "0"}
    try:
        subprocess.run(
            ["git", *arguments], check=True, capture_output=True, text=True, env=environment
        )
    except FileNotFoundError:
        raise MmarpError("Fetching the SN2 data needs git. Install it and try again.") from None
    except subprocess.CalledProcessError as error:
        cause = " ".join(error.stderr.split())[-300:]
        raise MmarpError(f"git could not fetch the SN2 repository: {cause}") from None
