"""The asset-days that a reader can open in the page, packed to fit its size."""

import base64
import gzip
from dataclasses import dataclass, field
from datetime import date

from duckdb import DuckDBPyConnection

from mmarp.errors import MmarpError
from mmarp.report.queries import Row, rows

# Few asset-days pack smaller, so a first try that assumes this seldom leaves room unused.
FEWEST_BYTES_PER_DAY = 100
# A block's bytes outside its symbol and its data: the quotes, the colon and the comma.
BLOCK_OVERHEAD = 6


@dataclass
class Explorer:
    # By symbol, gzipped JSON in base64. The page decodes an asset's block when it is chosen.
    blocks: dict[str, str] = field(default_factory=dict)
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


def pack(connection: DuckDBPyConnection, chosen_day: date, room: int) -> Explorer:
    """As many of the latest days as fit in `room` bytes, the chosen day, and each asset's last."""
    days = rows(connection, "explorer_dates")
    kept = max(1, sum(day["rows_since"] * FEWEST_BYTES_PER_DAY <= room for day in days))
    while True:
        first_day = days[kept - 1]["trading_date"]
        assets = rows(connection, "explorer_blocks", first_day=first_day, chosen_day=chosen_day)
        blocks = {asset["symbol"]: _compress(asset["block"]) for asset in assets}
        size = sum(len(symbol) + len(block) + BLOCK_OVERHEAD for symbol, block in blocks.items())
        if size <= room or kept == 1:
            return Explorer(blocks, first_day if kept < len(days) else None)
        kept = max(1, int(kept * 0.95 * room / size))


def _compress(text: str) -> str:
    return base64.b64encode(gzip.compress(text.encode(), compresslevel=6, mtime=0)).decode()
