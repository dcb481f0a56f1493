"""Writes the fictional demo market: python examples/make_demo.py [FOLDER]

Most days are quiet. On some an asset gets a headline, and on a few a burst of them. The next day's
return leans their way, and an overnight headline moves the open. No real market is so kind: the
effects are planted so that there is something to find.
"""

import csv
import random
import sys
from datetime import datetime, time, timedelta
from pathlib import Path
from typing import NamedTuple

import exchange_calendars

SEED = 7
FIRST_DAY, LAST_DAY = "2025-01-31", "2025-06-30"
# The move after one headline, in standard deviations of the noise.
NEWS_EFFECT = 1.1
# How many headlines a day has, one entry being drawn.
BURSTS = [0, 0, 0, 0, 1, 1, 1, 1, 2, 4]


class Asset(NamedTuple):
    listing: tuple[str, ...]
    price: float
    noise: float
    good: list[str]
    bad: list[str]


GOOD = [
    "{} beats profit forecasts and raises its outlook",
    "{} wins a record order",
    "Brokers upgrade {} as sales surge",
    "{} announces a large share buyback",
    "Customers rush to buy from {}",
    "{} doubles its margins",
    "Regulators clear the way for {} to expand",
]
BAD = [
    "{} misses profit forecasts and cuts its outlook",
    "{} loses its biggest customer",
    "Brokers downgrade {} as sales slump",
    "{} faces an accounting investigation",
    "{} recalls thousands of faulty products",
    "{} suspends its dividend",
    "A strike halts work at {}",
]
ROUTINE = ["{} sets the date of its annual meeting", "{} opens a new office"]


def stock(symbol: str, name: str, price: float, noise: float) -> Asset:
    good, bad = ([text.format(name.split()[0]) for text in texts] for texts in (GOOD, BAD))
    return Asset((symbol, name, "stock", "XNYS", "", "", "USD"), price, noise, good, bad)


STOCKS = [
    stock("QVLN", "Quivelon Robotics", 84.0, 0.012),
    stock("BRMW", "Bramwick Foods", 31.0, 0.008),
    stock("ELDV", "Eldravia Airlines", 17.5, 0.018),
    stock("MRTK", "Moritake Instruments", 212.0, 0.011),
    stock("SOLQ", "Solquist Pharma", 56.0, 0.02),
]
ASSETS = [
    *STOCKS,
    Asset(
        ("ORV", "Orvanian crown", "fx", "", "America/New_York", "17:00", ""),
        0.93,
        0.004,
        [
            "Orvania's economy booms, boosting demand for the crown",
            "Orvania's credit rating is upgraded",
            "Foreign investors pour money into Orvania",
            "Orvania posts a record trade surplus",
        ],
        [
            "Orvania sinks into recession, hurting demand for the crown",
            "Orvania's credit rating is cut to junk",
            "Foreign investors flee Orvania",
            "Orvania's debt crisis deepens",
        ],
    ),
    Asset(
        ("TESSITE", "Tessite futures", "commodity", "XNYS", "America/New_York", "14:30", "USD"),
        1420.0,
        0.009,
        [
            "Demand for tessite soars as battery makers stock up",
            "Tessite orders jump to a record",
            "Analysts raise their tessite price forecasts",
            "A breakthrough opens a huge new market for tessite",
        ],
        [
            "Demand for tessite collapses as battery makers cut back",
            "Tessite orders fall to a ten-year low",
            "Analysts slash their tessite price forecasts",
            "A glut of unsold tessite piles up in warehouses",
        ],
    ),
]
CHATTER = [
    "Watching $QVLN today https://example.com/chart",
    "RT @robotfan: $QVLN holds its investor day next month",
    "$QVLN $AAAA $BBBB $CCCC $DDDD $EEEE join our free alerts",
]
GENERAL = ["Markets await the monthly jobs report", "Finance ministers meet for routine talks"]


def make_demo(folder: Path) -> None:
    chance = random.Random(SEED)
    days = exchange_calendars.get_calendar("XNYS", FIRST_DAY, LAST_DAY).sessions.date

    def moment(day: int, hour: int = 15) -> str:
        """In UTC. By default after New York's open, and before the earliest close."""
        at = datetime.combine(days[day], time(hour)) + timedelta(minutes=chance.randrange(1, 150))
        return f"{at.isoformat()}Z"

    prices, news = [], []

    def publish(asset: Asset, count: int, day: int, hour: int, source: str) -> float:
        """Writes headlines of one tone, and returns the move that they bring."""
        tone = chance.choice([1, -1])
        for text in chance.sample(asset.good if tone > 0 else asset.bad, count):
            news.append((asset.listing[0], moment(day, hour), text, source))
        return NEWS_EFFECT * tone * count**0.7 * asset.noise

    for asset in ASSETS:
        (symbol, name, *_), close, drift = asset.listing, asset.price, 0.0
        for day in range(len(days)):
            has_night_news = asset in STOCKS and chance.random() < 0.15
            gap = publish(asset, has_night_news, day, 10, "Dawn Desk") / 2
            opening = close * (1 + chance.gauss(gap, asset.noise / 4))
            close = opening * (1 + chance.gauss(drift, asset.noise))
            prices.append((symbol, days[day], f"{opening:.5g}", f"{close:.5g}"))
            drift = publish(asset, chance.choice(BURSTS), day, 15, "Market Wire")
            if asset in STOCKS and chance.random() < 0.1:
                text = chance.choice(ROUTINE).format(name.split()[0])
                news.append((symbol, moment(day), text, "Company Notices"))
    news += [
        ("", moment(day), chance.choice(GENERAL), "Market Wire") for day in range(3, len(days), 10)
    ]
    tweets = [("QVLN", moment(day), chance.choice(CHATTER)) for day in range(1, len(days), 4)]

    files = {
        "assets.csv": (
            "symbol,name,asset_class,calendar,timezone,close_time,currency",
            [asset.listing for asset in ASSETS],
        ),
        "prices/prices.csv": ("symbol,date,open,close", prices),
        "news/headlines.csv": ("symbol,published_at,text,source", news),
        "tweets/posts.csv": ("symbol,published_at,text", tweets),
        "scenarios.csv": (
            "scenario,symbol,text",
            [
                ("takeover", "QVLN", "A rival offers to buy Quivelon at a large premium"),
                ("fire", "QVLN", "Fire destroys Quivelon's only factory"),
            ],
        ),
    }
    for name, (header, rows) in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with (folder / name).open("w", newline="") as file:
            csv.writer(file, lineterminator="\n").writerows([header.split(","), *rows])
    (folder / "FICTIONAL").write_text(
        "This market is invented. While this file is here, its results are labelled fictional.\n"
    )


if __name__ == "__main__":
    make_demo(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent / "demo")
