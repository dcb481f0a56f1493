"""Writes the fictional demo market: python examples/make_demo.py [FOLDER]

Each day an asset may get a good or a bad headline, and the next day's return leans that way.
No real market is so kind: the effect is planted so that there is something to find.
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
# The next day's move after a headline, in standard deviations of the noise.
NEWS_EFFECT = 1.1


class Asset(NamedTuple):
    listing: tuple[str, ...]
    price: float
    noise: float
    good: list[str]
    bad: list[str]


ASSETS = [
    Asset(
        ("QVLN", "Quivelon Robotics", "stock", "XNYS", "", "", "USD"),
        84.0,
        0.012,
        [
            "Quivelon beats profit forecasts and raises its outlook",
            "Quivelon wins a record order for warehouse robots",
            "Brokers upgrade Quivelon as sales surge",
            "Quivelon announces a large share buyback",
            "Quivelon's new robot is a hit with customers",
        ],
        [
            "Quivelon misses profit forecasts and cuts its outlook",
            "Quivelon loses its biggest customer",
            "Brokers downgrade Quivelon as sales slump",
            "Quivelon faces an accounting investigation",
            "Quivelon recalls thousands of faulty robots",
        ],
    ),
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

    def moment(day: int) -> str:
        """In UTC, after New York's open and before the earliest close."""
        at = datetime.combine(days[day], time(15)) + timedelta(minutes=chance.randrange(150))
        return f"{at.isoformat()}Z"

    prices, news = [], []
    for asset in ASSETS:
        symbol, close, tone = asset.listing[0], asset.price, 0
        for day in range(len(days)):
            opening = close * (1 + chance.gauss(0, asset.noise / 4))
            close = opening * (1 + chance.gauss(NEWS_EFFECT * tone * asset.noise, asset.noise))
            prices.append((symbol, days[day], f"{opening:.5g}", f"{close:.5g}"))
            tone = chance.choice([1, 1, -1, -1, 0])
            if tone:
                news.append(
                    (symbol, moment(day), chance.choice(asset.good if tone > 0 else asset.bad))
                )
    news += [("", moment(day), chance.choice(GENERAL)) for day in range(3, len(days), 10)]
    tweets = [("QVLN", moment(day), chance.choice(CHATTER)) for day in range(1, len(days), 4)]

    files = {
        "assets.csv": (
            "symbol,name,asset_class,calendar,timezone,close_time,currency",
            [asset.listing for asset in ASSETS],
        ),
        "prices/prices.csv": ("symbol,date,open,close", prices),
        "news/headlines.csv": ("symbol,published_at,text", news),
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
