import sys
from pathlib import Path

import pytest

from mmarp.errors import MmarpError
from mmarp.fetching import prices

TWO_DAYS = {"2024-06-10": 100, "2024-06-11": 102}
THREE_DAYS = TWO_DAYS | {"2024-06-12": 104}


def test_from_nothing_to_a_folder_that_reads(internet, data):
    internet.market("ACME", TWO_DAYS)
    internet.market("BOLT.HK", TWO_DAYS, zone="Asia/Hong_Kong")
    internet.market("ZN=F", TWO_DAYS, kind="FUTURE", hours=("00:00", "23:59"))
    data.fetch("acme", "BOLT.HK,ZN=F")
    assert data.read(
        "assets", "symbol", "name", "asset_class", "calendar", "timezone", "close_time"
    ) == [
        "ACME ACME, Inc. stock XNYS None None",
        "BOLT.HK BOLT.HK, Inc. stock None Asia/Hong_Kong 16:00:00",
        "ZN=F ZN=F, Inc. commodity None America/New_York 11:30:00",
    ]
    assert data.read("prices", "symbol", "price_date", "close", "problem") == [
        f"{symbol} {day} {close}.0 None"
        for symbol in ("ACME", "BOLT.HK", "ZN=F")
        for day, close in TWO_DAYS.items()
    ]
    before = data.snapshot()
    data.fetch()
    assert data.snapshot() == before


@pytest.mark.parametrize(
    ("now", "last_day"),
    [("12T15:00Z", "11"), ("12T20:10Z", "11"), ("12T20:30Z", "12"), ("13T09:00Z", "12")],
)
def test_a_bar_counts_only_once_its_day_is_finished(internet, data, now, last_day):
    internet.market("ACME", THREE_DAYS)
    data.fetch("ACME", now=f"2024-06-{now}")
    assert data.read("prices", "price_date")[-1] == f"2024-06-{last_day}"


def test_a_split_rewrites_no_history_and_gets_its_fix(internet, data):
    internet.market("ACME", TWO_DAYS)
    data.fetch("ACME")
    rebased = {day: close / 4 for day, close in THREE_DAYS.items()}
    internet.market("ACME", rebased, splits={"2024-06-12": 4})
    data.fetch(now="2024-06-12T15:00Z")
    assert data.read("prices", "close") == ["100.0", "102.0"]
    data.fetch()
    data.fetch()
    assert data.read("prices", "open", "close") == ["100.0 100.0", "102.0 102.0", "26.0 26.0"]
    assert data.read("price_fixes", "symbol", "fix_date", "factor") == ["ACME 2024-06-12 4.0"]

    daily = data.read("prices", "close", "adjusted_close")
    data.path /= "all at once"
    data.fetch("ACME")
    assert data.read("prices", "close", "adjusted_close") == daily


def test_a_dividend_keeps_the_adjusted_close_on_one_basis(internet, data):
    internet.market("ACME", TWO_DAYS)
    data.fetch("ACME")
    internet.market("ACME", THREE_DAYS, adjusted=[80, 81.6, 104])
    data.fetch()
    assert data.read("prices", "adjusted_close") == ["100.0", "102.0", "130.0"]


def test_an_unexplained_change_of_basis_is_refused(internet, data):
    internet.market("ACME", TWO_DAYS)
    data.fetch("ACME")
    internet.market("ACME", {day: close / 2 for day, close in THREE_DAYS.items()})
    with pytest.raises(MmarpError, match=r"are 0\.5 times those in prices/yahoo/ACME"):
        data.fetch()


def test_a_bar_that_arrives_late_fills_its_gap(internet, data):
    internet.market("ACME", THREE_DAYS | {"2024-06-11": None})
    data.fetch("ACME")
    internet.market("ACME", THREE_DAYS)
    data.fetch()
    assert data.read("prices", "price_date") == ["2024-06-10", "2024-06-12", "2024-06-11"]


def test_fx_closes_come_from_the_hour_that_ends_at_the_close(internet, data):
    hours = {
        f"2024-06-{day} {hour}:00": day + hour / 100 for day in (11, 12) for hour in (19, 20, 21)
    }
    internet.market("EURUSD=X", hours, kind="CURRENCY", zone="Europe/London")
    data.fetch("EURUSD=X", now="2024-06-12T19:30Z")
    assert data.read("assets", "asset_class", "timezone", "close_time") == [
        "fx America/New_York 16:00:00"
    ]
    assert data.read("prices", "price_date", "open", "close") == ["2024-06-11 None 11.2"]
    data.fetch()
    assert data.read("prices", "close") == ["11.2", "12.2"]


@pytest.mark.parametrize("delimiter", ";|")
def test_the_users_own_assets_and_prices_are_respected(internet, data, delimiter):
    assets = "Ticker;Class;Calendar\nOWN;stock;XLON\nACME;tech;XNYS"
    data.write("assets.csv", assets.replace(";", delimiter))
    data.write("prices/OWN.csv", "date,close\n2024-06-10,7\n")
    internet.market("ACME", TWO_DAYS)
    internet.market("BOLT", TWO_DAYS)
    data.fetch()
    data.fetch("BOLT", "OWN")
    assert data.read("assets", "name", "asset_class") == [
        "OWN stock",
        "ACME tech",
        "BOLT, Inc. stock",
    ]
    assert data.read("prices", "symbol") == ["OWN", "ACME", "ACME", "BOLT", "BOLT"]


def test_an_assets_file_that_cannot_be_extended(internet, data):
    data.write("assets.csv", "My assets\nsymbol,asset_class,calendar\nOWN,stock,XLON\n")
    internet.market("ACME", TWO_DAYS)
    with pytest.raises(MmarpError, match="add this row to it: symbol ACME"):
        data.fetch("ACME")


@pytest.mark.parametrize(
    ("page", "message"),
    [(None, "Yahoo's spelling"), ((429, "Slow down"), "Too Many"), ((500, "Oops"), "Try again")],
)
def test_one_failure_is_named_and_all_else_is_kept(internet, data, page, message):
    internet.market("ACME", TWO_DAYS)
    internet.news = {symbol: [("1", "Up", "2024-06-12T10:00:00Z")] for symbol in ("ACME", "BOLT")}
    if page:
        internet.pages["/v8/finance/chart/BOLT"] = page
    with pytest.raises(MmarpError, match=f"BOLT prices: .*{message}"):
        data.fetch("BOLT", "ACME")
    assert data.read("assets", "symbol") == ["ACME"]
    assert data.read("texts", "symbol") == ["ACME", "BOLT"]


def test_a_future_is_named_without_its_month(internet, data):
    internet.market("GC=F", TWO_DAYS, kind="FUTURE", name="Gold Dec 26")
    data.fetch("GC=F")
    assert data.read("assets", "name", "currency") == ["Gold USD"]


def test_a_failed_write_is_rolled_back(internet, data, monkeypatch):
    internet.market("ACME", TWO_DAYS)
    data.fetch("ACME")
    before, replace = data.snapshot(), Path.replace

    def fail_on_prices(source, target):
        if "prices" in target.parts:
            raise OSError(28, "No space left on device")
        return replace(source, target)

    internet.market("BOLT", TWO_DAYS)
    monkeypatch.setattr(Path, "replace", fail_on_prices)
    with pytest.raises(MmarpError, match="No space left"):
        data.fetch("BOLT")
    assert data.snapshot() == before


def test_an_edit_made_during_the_fetch_is_kept(internet, data, monkeypatch):
    internet.market("ACME", TWO_DAYS)
    monkeypatch.setattr(prices, "splits_in", lambda _: data.write("assets.csv", "mine") or {})
    with pytest.raises(MmarpError, match="changed during the fetch"):
        data.fetch("ACME")
    assert list(data.snapshot().values()) == [b"mine"]


def test_bad_requests(internet, data, monkeypatch):
    with pytest.raises(MmarpError, match="Nothing to fetch"):
        data.fetch()
    with pytest.raises(MmarpError, match="not a ticker"):
        data.fetch("EUR/USD")
    monkeypatch.setitem(sys.modules, "yfinance", None)
    with pytest.raises(MmarpError, match="Run: pip install yfinance"):
        data.fetch("ACME")
