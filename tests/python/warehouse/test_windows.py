"""Seeded random texts around holidays, half days and clock changes, against a plain oracle."""

import random
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from warehouse_builds import WITHOUT_DBT_TESTS, build, query, write_files

NEW_YORK, BERLIN = ZoneInfo("America/New_York"), ZoneInfo("Europe/Berlin")
# Berlin's clocks change on 27 October and New York's on 3 November.
WEEKDAYS = [day for n in range(47) if (day := date(2024, 10, 21) + timedelta(n)).weekday() < 5]
THANKSGIVING, HALF_DAY = date(2024, 11, 28), date(2024, 11, 29)
NYSE_DAYS = [day for day in WEEKDAYS if day != THANKSGIVING]
MARKETS = {
    "STOCK": (NYSE_DAYS, NEW_YORK, lambda day: time(13) if day == HALF_DAY else time(16)),
    "METAL": (NYSE_DAYS, NEW_YORK, lambda day: time(13) if day == HALF_DAY else time(13, 30)),
    "FIXING": (WEEKDAYS, BERLIN, lambda day: time(14, 15)),
}
REACTION = timedelta(minutes=5)


def windows(experiment, symbol):
    days, zone, closing = MARKETS[symbol]
    closes = [datetime.combine(day, closing(day), zone).astimezone(UTC) for day in days]
    for index, day in list(enumerate(days))[2:]:
        opening = datetime.combine(day, time(9, 30), zone).astimezone(UTC)
        yield (
            day,
            {
                "forecast": (closes[index - 2] - REACTION, closes[index - 1] - REACTION),
                "pre_open": (closes[index - 1] - REACTION, opening - REACTION),
                "reaction": (closes[index - 1] - REACTION, opening - REACTION),
                "nowcast": (closes[index - 1], closes[index]),
            }[experiment],
        )


def random_texts(symbol, chance):
    """(as filed, known at): on the edges of windows, anywhere, and with only a date."""
    days, zone, _ = MARKETS[symbol]
    edges = [
        end for name in ("forecast", "pre_open", "nowcast") for _, (_, end) in windows(name, symbol)
    ]
    for edge in edges:
        instant = edge + timedelta(seconds=chance.choice([-1, 0, 1, chance.randrange(86400 * 3)]))
        yield instant.astimezone(chance.choice([UTC, NEW_YORK, BERLIN])).isoformat(), instant
    for _ in range(15):
        day = chance.choice(days) + timedelta(chance.randrange(3))
        yield day.isoformat(), datetime.combine(day + timedelta(1), time(0), zone)


@pytest.fixture(scope="module")
def market(tmp_path_factory, tiny_model):
    chance, folder = random.Random(3), tmp_path_factory.mktemp("windows")
    texts = [(symbol, *times) for symbol in MARKETS for times in random_texts(symbol, chance)]
    files = {
        "assets.csv": "symbol,name,asset_class,calendar,timezone,close_time\n"
        "STOCK,Stock,stock,XNYS,,\n"
        "METAL,Metal,commodity,XNYS,America/New_York,13:30\n"
        "FIXING,Fixing,fx,,Europe/Berlin,14:15\n",
        "prices/all.csv": [("symbol", "date", "open", "close")]
        + [
            (symbol, day, "" if symbol == "FIXING" else 100, 101 + index)
            for symbol, (days, _, _) in MARKETS.items()
            for index, day in enumerate(days)
        ],
        "news/all.csv": [("symbol", "published_at", "text")]
        + [(symbol, filed, f"story {number}") for number, (symbol, filed, _) in enumerate(texts)],
    }
    build(
        folder / "home",
        *WITHOUT_DBT_TESTS,
        data_dir=write_files(folder / "data", files),
        experiments=["forecast", "pre_open", "reaction", "nowcast"],
        model=tiny_model,
    )
    return folder / "home", texts


@pytest.mark.parametrize(
    ("experiment", "symbol"),
    [(e, s) for e in ("forecast", "nowcast") for s in MARKETS]
    + [("pre_open", "STOCK"), ("reaction", "STOCK")],
)
def test_each_text_lands_in_the_window_that_holds_it(market, experiment, symbol):
    home, texts = market
    found = {
        day: (cutoff.replace(tzinfo=UTC), set(context.split("\n- ")[1:]))
        for day, cutoff, context in query(
            home,
            "select trading_date, cutoff_at, context_text from contexts "
            "where experiment = ? and symbol = ?",
            experiment,
            symbol,
        )
    }
    for day, (start, end) in windows(experiment, symbol):
        inside = {
            f"story {number}"
            for number, (owner, _, known_at) in enumerate(texts)
            if owner == symbol and start <= known_at < end
        }
        assert found[day] == (end, inside), day
    assert max(found) == date(2024, 12, 10 if experiment == "forecast" else 9)
    assert (THANKSGIVING in found) == (symbol == "FIXING")


def test_each_timing_forecasts_its_own_return(market):
    returns = dict(
        query(
            market[0],
            "select timing, actual_return from asset_days "
            "where symbol = 'STOCK' and trading_date = '2024-10-23'",
        )
    )
    assert returns == pytest.approx(
        {"next_close": 1 / 102, "nowcast": 1 / 102, "pre_open": 0.03, "reaction": -2 / 102}
    )


def test_pre_open_names_the_assets_that_it_leaves_out(market):
    left_out = query(market[0], "select place from data_problems where problem like '%pre_open%'")
    assert left_out == [("FIXING",)]
