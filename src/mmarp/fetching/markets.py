"""Writes an asset's line of assets.csv from Yahoo's metadata."""

import re
from collections.abc import Mapping
from datetime import time
from typing import Any

from mmarp.fetching.ledger import Row

NEW_YORK = "America/New_York"
CLASSES = {"EQUITY": "stock", "CURRENCY": "fx", "FUTURE": "commodity", "CRYPTOCURRENCY": "crypto"}
# Markets whose holidays follow rules. The rest get a closing time, which never runs out of years.
CALENDARS = {
    NEW_YORK: "XNYS",
    "America/Toronto": "XTSE",
    "America/Sao_Paulo": "BVMF",
    "Asia/Tokyo": "XTKS",
    "Australia/Sydney": "XASX",
    "Europe/Amsterdam": "XAMS",
    "Europe/Berlin": "XETR",
    "Europe/London": "XLON",
    "Europe/Madrid": "XMAD",
    "Europe/Paris": "XPAR",
    "Europe/Rome": "XMIL",
    "Europe/Stockholm": "XSTO",
    "Europe/Zurich": "XSWX",
}
# Yahoo names a future for the contract of the day: "Gold Dec 26", "Corn Futures,Mar-2027".
CONTRACT_MONTH = re.compile(r"[ ,]+(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[ -]?\d*$")
FX_HOURS = {"timezone": NEW_YORK, "close_time": time(16)}
ROUND_THE_CLOCK: dict[str, Row] = {
    "CURRENCY": FX_HOURS,
    "CRYPTOCURRENCY": {"calendar": "24/7", "timezone": "UTC", "close_time": time(23, 59)},
    # A future's close is fixed hours before its session ends, at a time that Yahoo does not give.
    # Too early a time only loses texts; too late a time would let them see the close.
    "FUTURE": {"timezone": NEW_YORK, "close_time": time(11, 30)},
}


def describe(symbol: str, metadata: Mapping[str, Any]) -> Row:
    kind, zone = metadata["instrumentType"], metadata["exchangeTimezoneName"]
    if kind in ROUND_THE_CLOCK:
        hours = ROUND_THE_CLOCK[kind]
    elif zone in CALENDARS:
        hours = {"calendar": CALENDARS[zone]}
    else:
        end = metadata["currentTradingPeriod"]["regular"]["end"]
        hours = {"timezone": zone, "close_time": end.time()}
    name = metadata.get("longName") or metadata.get("shortName") or symbol
    return {
        "symbol": symbol,
        "name": CONTRACT_MONTH.sub("", name) if kind == "FUTURE" else name,
        "asset_class": CLASSES.get(kind, kind.lower()),
        "currency": metadata.get("currency"),
        **hours,
    }
