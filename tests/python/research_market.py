"""A market with volumes, opens and a user's signals, some of which know the future."""

import exchange_calendars
import numpy as np
import pandas as pd
from warehouse_builds import write_files

SESSIONS = exchange_calendars.get_calendar("XNYS", "2023-11-06", "2024-10-31").sessions
SYMBOLS = [f"S{number:02}X" for number in range(34)]
PENNY, THIN, YOUNG, GONE, COSTLY, GAPPED = SYMBOLS[:6]
# The thin stock trades freely from here on, the young one is listed and the other delisted.
TURN = pd.Timestamp("2024-06-03")
GAP = pd.Timestamp("2024-09-10")
LATER = pd.Timestamp("2030-01-01T00:00Z")
SETTINGS = {
    "experiments": ["forecast", "pre_open"],
    "validation_start": "2024-07-01",
    "test_start": "2024-07-01",
    "baselines": ["last_return", "words"],
}


def at(day, clock):
    return pd.Timestamp(f"{day:%Y-%m-%d} {clock}", tz="America/New_York")


def write_market(folder, until=LATER):
    """`early` knows part of the next day's return. `late` is the same number, after that day."""
    chance, prices, signals, news = np.random.default_rng(3), [], [], []
    market = chance.normal(0, 0.01, len(SESSIONS))
    for symbol in SYMBOLS:
        close, early, vendor = 0.3 if symbol == PENNY else 50.0, 0.0, 0.0
        for day, common in zip(SESSIONS, market, strict=True):
            opening = close * (1 + chance.normal(0, 0.003))
            close = opening * (1 + common + 0.003 * (early + vendor) + chance.normal(0, 0.01))
            volume = 10 if symbol == THIN and day < TURN else 10**8
            if (symbol, day) != (GAPPED, GAP):
                prices.append((at(day, "16:00"), symbol, day.date(), opening, close, volume))
            signals.append((at(day, "16:30"), symbol, "", early, ""))
            early, vendor = chance.normal(), chance.normal() * (chance.random() < 0.5)
            signals.append((at(day, "11:00"), symbol, early, "", 0.1))
            if vendor:
                news.append((at(day, "11:01"), symbol, f"{symbol} has news", "Wire", vendor))
    extras = {
        YOUNG: (TURN.date(), "", ""),
        GONE: ("null", TURN.date(), ""),
        COSTLY: ("", "", 400),
    }
    columns = "symbol asset_class calendar sector listing_date delisting_date cost_bps"
    files = {
        "assets.csv": [columns.split()]
        + [
            (symbol, "stock", "XNYS", "AB"[place % 2], *extras.get(symbol, ("", "", "")))
            for place, symbol in enumerate(SYMBOLS)
        ],
        "prices/all.csv": [("symbol", "date", "open", "close", "volume")]
        + [row[1:] for row in prices if row[0] <= until],
        "signals/mine.csv": [("known_at", "symbol", "early", "late", "constant")]
        + [row for row in signals if row[0] <= until],
        "news/all.csv": [("published_at", "symbol", "text", "source", "sentiment")]
        + [row for row in news if row[0] <= until],
        "sources.yml": "news: {signals: {vendor: sentiment}}",
    }
    return write_files(folder, files)
