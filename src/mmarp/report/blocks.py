"""The asset-days that a reader can open in the page, packed to fit its size."""

import base64
import gzip
from dataclasses import dataclass, field
from datetime import date

from duckdb import DuckDBPyConnection

from mmarp.errors import MmarpError
from mmarp.report.queries import Row, rows

# Little packs smaller, so a first try that assumes these seldom leaves room unused.
FEWEST_BYTES_PER_DAY, FEWEST_BYTES_PER_TEXT = 12, 50
# A block's bytes outside its symbol and its data: the quotes, the colon and the comma.
BLOCK_OVERHEAD = 6


@dataclass
class Blocks:
    # By symbol. The page decodes an asset's block when it is chosen.
    assets: dict[str, str] = field(default_factory=dict)
    # Set when earlier days had to be left out.
    first_day: date | None = None


def opening_day(connection: DuckDBPyConnection, symbol: str | None, day: date | None) -> Row:
    """The experiment, symbol and trading_date nearest to what was asked, which must exist."""
    found = rows(connection, "opening_day", symbol=symbol, day=day)
    if not found:
        raise MmarpError(f"The build has no forecast for {symbol}. The table assets lists symbols.")
    [nearest] = found
    if day and nearest["trading_date"] != day:
        raise MmarpError(
            f"The build has no forecast for {symbol or 'any asset'} on {day}. "
            f"The nearest day with one is {nearest['trading_date']}."
        )
    return nearest


def dates_that_may_fit(dates: list[Row], room: int) -> list[date]:
    """The latest first, and at least one."""
    return [
        row["trading_date"]
        for row in dates
        if row["days_since"] * FEWEST_BYTES_PER_DAY + row["texts_since"] * FEWEST_BYTES_PER_TEXT
        <= room
    ] or [dates[0]["trading_date"]]


def pack(connection: DuckDBPyConnection, dates: list[Row], room: int) -> Blocks:
    """As many of the latest days as fit in `room` bytes, the chosen day, and each asset's last."""
    days = dates_that_may_fit(dates, room)
    while True:
        assets = rows(connection, "asset_blocks", first_day=days[-1])
        blocks = {asset["symbol"]: compress(asset["block"]) for asset in assets}
        size = sum(len(symbol) + len(block) + BLOCK_OVERHEAD for symbol, block in blocks.items())
        if size <= room or len(days) == 1:
            return Blocks(blocks, days[-1] if len(days) < len(dates) else None)
        days = days[: max(1, int(len(days) * 0.95 * room / size))]


def compress(json: str) -> str:
    return base64.b64encode(gzip.compress(json.encode(), compresslevel=6, mtime=0)).decode()
