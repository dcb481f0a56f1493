"""assets.csv: what is forecast, and when each market closes."""

import json
import re
from contextlib import suppress
from datetime import datetime, time
from pathlib import Path

import pyarrow as pa

from mmarp.reading.data_file import DataFile
from mmarp.reading.folder import Dataset
from mmarp.reading.numbers import parse_numbers
from mmarp.reading.options import is_timezone
from mmarp.reading.sheet import ORIGIN_FIELDS
from mmarp.reading.small_tables import Parser, Row, read_rows, require_unique
from mmarp.reading.tables import NO_TABLES, Tables
from mmarp.reading.times import parse_dates
from mmarp.reading.vocabulary import Vocabulary

SCHEMA = pa.schema(
    [
        *[
            (name, pa.string())
            for name in ("symbol", "name", "asset_class", "calendar", "timezone")
        ],
        ("close_time", pa.time64("us")),
        ("keywords", pa.string()),
        ("currency", pa.string()),
        ("asset_group", pa.string()),
        ("listing_date", pa.date32()),
        ("delisting_date", pa.date32()),
        ("cost_bps", pa.float64()),
        *ORIGIN_FIELDS,
    ]
)
PARSERS: dict[str, Parser] = {
    "listing_date": parse_dates,
    "delisting_date": parse_dates,
    "cost_bps": lambda sheet, cells: parse_numbers(sheet, [cells])[0],
}
CLOCK_FORMATS = ("%H:%M", "%H:%M:%S", "%H:%M:%S.%f", "%I:%M%p", "%I:%M:%S%p", "%I%p")


def read_assets(place: Path | None, aliases: pa.Table, tables: Tables = NO_TABLES) -> pa.Table:
    dataset = Dataset(place, tables)
    file = dataset.table("assets")
    if file is None:
        raise dataset.lacking(
            "assets",
            "no assets.csv. Create one like this:\n"
            "  symbol,name,asset_class,calendar\n  AAPL,Apple,stock,XNYS",
        )
    rows = read_rows(file, Vocabulary(aliases, "assets"), ["symbol", "asset_class"], PARSERS)
    assets = [_asset(row, file) for row in rows]
    if not assets:
        raise file.error("it lists no assets. Add a line for each, such as AAPL,Apple,stock,XNYS.")
    require_unique(file, assets, "symbol")
    return pa.Table.from_pylist(assets, SCHEMA)


def asset_names(place: Path | None, aliases: pa.Table, tables: Tables) -> dict[str, str]:
    return {row["symbol"]: row["name"] for row in read_assets(place, aliases, tables).to_pylist()}


def _asset(row: Row, file: DataFile) -> Row:
    symbol, zone, clock, line = map(
        row.__getitem__, ("symbol", "timezone", "close_time", "source_line")
    )
    if not (row["calendar"] or clock) or (clock and not zone):
        raise file.error(
            f"{symbol} needs a calendar (such as XNYS), or a timezone with a close_time "
            "(such as America/New_York and 17:00).",
            line,
        )
    if zone and not is_timezone(zone):
        raise file.error(f"{zone!r} is not an IANA time zone, such as America/New_York.", line)
    if not re.fullmatch(r"[^\W\d_]{0,5}|[$€£¥₹]", row.get("currency") or ""):
        raise file.error(f"{row['currency']!r} is not a currency, such as USD, EUR or GBp.", line)
    if (row["cost_bps"] or 0) < 0:
        raise file.error(f"{symbol} has a cost_bps below 0.", line)
    return row | {
        "asset_group": row.get("group"),
        "keywords": row["keywords"] and _joined(row["keywords"]),
        "name": row["name"] or symbol,
        "asset_class": row["asset_class"].lower(),
        "calendar": row["calendar"] and row["calendar"].upper(),
        "timezone": zone if clock else None,
        "close_time": clock and _close_time(clock, file, line),
    }


def _joined(keywords: str) -> str | None:
    """A column of lists comes as JSON."""
    with suppress(ValueError):
        if isinstance(phrases := json.loads(keywords), list):
            return ";".join(map(str, filter(None, phrases))) or None
    return keywords


def _close_time(clock: str, file: DataFile, line: int) -> time:
    for form in CLOCK_FORMATS:
        try:
            return datetime.strptime("".join(clock.split()), form).time()
        except ValueError:
            continue
    raise file.error(f"{clock!r} is not a close_time. Write it as 16:00, up to 23:59.", line)
