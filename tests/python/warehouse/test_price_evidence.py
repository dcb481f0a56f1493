"""One market in which each asset's prices have another fault. None stops the others."""

from datetime import date, timedelta

import numpy as np
import pytest
from warehouse_builds import WITHOUT_DBT_TESTS, build, query, try_build, write_files

EVERY_DAY = [date(2024, 4, 1) + timedelta(n) for n in range(12)]
DAYS = [day for day in EVERY_DAY if day.weekday() < 5]
STEADY = [100, 101, 100, 101]
BUSY = [1e6] * 4
NEW_YORK = "", "America/New_York", "17:00"
MARKETS = {"stock": ("XNYS", "", ""), "fx": NEW_YORK, "commodity": NEW_YORK}


def bars(days=DAYS, **columns):
    """The last of each column's values goes on to the last day."""
    filled = [[*cells, *[cells[-1]] * len(days)] for cells in columns.values()]
    return [("date", *columns), *zip(days, *filled, strict=False)]


# The fifth day's return, or why it is set aside.
FIFTH_DAY = {
    "CRASH": (bars(close=[*STEADY, 63.024]), -0.376),
    "HALVED": (bars(close=[*STEADY, 50.5], volume=[*BUSY, 9e6]), -0.5),
    "SLIDE": (bars(open=[*STEADY, 99, 50], close=[*STEADY, 50.5]), -0.5),
    "SPLIT": (bars(close=[*STEADY, 51], volume=[*BUSY, 2e6]), "looks like a split"),
    "REVERSE": (bars(close=[*STEADY, 1000], volume=BUSY), "looks like a split"),
    "PENCE": (bars(close=[*STEADY, 10100], volume=[*BUSY, 9e6]), "looks like a change of unit"),
    "STATED": (bars(close=[*STEADY, 75.75], split=[0, 0, 0, 0, "4:3", 0]), 0),
    "ALLOWED": (bars(close=[*STEADY, 102.01], split=[0, 0, 0, 0, 2, 0]), 0.01),
    "UNCLEAR": (
        bars(close=[*STEADY, 86], split=[0, 0, 0, 0, 1.25, 0]),
        "closes may allow for its split",
    ),
    "LIVELY": (bars(close=[*STEADY, 10.1], volume=[*BUSY, 28e6]), "looks like a split"),
    "COLLAPSE": (bars(open=[*STEADY, 99, 25], close=[*STEADY, 25.25], volume=[*BUSY, 8e6]), -0.75),
    "BLANK": (
        bars(close=[100, 101, 101, 101, 80], volume=[9, 9, "", "", 9]),
        "reopening after a halt",
    ),
    "ADJUSTED": (bars(close=[*STEADY, 75.75], adj_close=[75, 75.75, 75, 75.75]), 0),
    "DIVIDEND": (bars(close=[*STEADY, 98.98], adj_close=[98, 98.98, 98, 98.98]), -0.02),
    "FIXED": (bars(close=[*STEADY, 50.5]), 0),
    "REAL": (bars(close=[*STEADY, 50.5]), -0.5),
    "OUTDATED": (bars(close=[*STEADY, 101]), "fix leaves a jump"),
    "HALT": (
        bars(close=[100, 101, 101, 101, 80], volume=[9, 9, 0, 0, 9]),
        "reopening after a halt",
    ),
    "ROLL": (bars(close=[*STEADY, 120], contract=[*"KKKKM"]), "roll to another contract"),
    "SEAM": (bars(DAYS[4:], close=[95], dividends=[0]), "files on different bases"),
    "OVERLAP": (bars(DAYS[3:], close=[101, 102.01], dividends=[0]), 0.01),
    "NEGATIVE": (bars(close=[100, 101, 100, -37, 90]), "spans more than a day"),
    "DISPUTED": ([*bars(close=STEADY), (DAYS[3], 55)], "spans more than a day"),
}
EVENINGS = [f"{day - timedelta(1)}T17:00:00-04:00" for day in DAYS]
RISING = [1.1 + n / 97 for n in range(12)]
OTHERS = {
    "FILLER": ("stock", bars(open=[99, *STEADY[:3], 100.5], close=STEADY)),
    "REUSED": ("stock", bars([date(2022, 4, 4), date(2022, 4, 5), *DAYS], close=[8, 8.1, 50])),
    "THIN": ("stock", bars([date(2024, 3, day) for day in (1, 8, 15, 22)] + DAYS[-2:], close=[5])),
    "GONE": ("stock", bars([date(2024, 2, day) for day in (5, 6, 7)], close=[5, 6])),
    "BEHIND": ("stock", bars(DAYS[:-2], close=STEADY)),
    "SLIP": ("stock", bars([*DAYS, date(2204, 4, 16)], close=STEADY)),
    "MONTHLY": ("stock", bars([date(2024, month, 5) for month in (1, 2, 3, 4)], close=STEADY)),
    "ABSENT": ("stock", bars([], close=[1])),
    "REFUSED": ("stock", '{"Note": "Our rate limit is 25 requests a day."}'),
    "DEAD": ("stock", bars(close=STEADY, volume=[*BUSY, 0])),
    "TYPO": ("stock", bars([*DAYS[:4], date(2024, 4, 18)], close=STEADY)),
    "EVE": ("fx", bars(EVENINGS, close=RISING)),
    "FIXING": ("fx", bars(EVERY_DAY, close=RISING)),
    "LATE": ("fx", bars(open=RISING, close=[price + 1e-5 for price in RISING])),
    "LONE": ("fx", bars(close=[float(np.float32(price)) for price in RISING])),
    "GAP": ("commodity", bars([date(2024, 3, 15), *DAYS], close=STEADY)),
    "COIN": ("crypto", bars(EVERY_DAY, close=RISING)),
    "GULF": ("shares abroad", bars([day - timedelta(1) for day in DAYS], close=RISING)),
}
ASSETS = {symbol: ("stock", rows) for symbol, (rows, _) in FIFTH_DAY.items()} | OTHERS
ASSETS["NEGATIVE"] = "commodity", ASSETS["NEGATIVE"][1]


def dataset(folder, symbols):
    listing = [(one, ASSETS[one][0], *MARKETS.get(ASSETS[one][0], NEW_YORK)) for one in symbols]
    files = {f"prices/{symbol}.csv": ASSETS[symbol][1] for symbol in symbols} | {
        "assets.csv": [("symbol", "asset_class", "calendar", "timezone", "close_time"), *listing],
        "price_fixes.csv": "symbol,date,factor\n"
        "FIXED,2024-04-05,2\nREAL,2024-04-05,1\nOUTDATED,2024-04-05,4\n",
    }
    for symbol in {"SEAM", "OVERLAP"} & set(symbols):
        files[f"prices/{symbol}/old.csv"] = bars(DAYS[:4], close=STEADY, adj_close=STEADY)
    return write_files(folder, files)


@pytest.fixture(scope="module")
def built(tmp_path_factory, tiny_model):
    folder = tmp_path_factory.mktemp("prices")
    settings = {"data_dir": dataset(folder / "data", ASSETS), "model": tiny_model}
    output = build(folder, *WITHOUT_DBT_TESTS, experiments=["forecast", "pre_open"], **settings)
    return folder, output


@pytest.fixture
def home(built):
    return built[0]


def returns(home, symbol, experiment="forecast"):
    sql = "select trading_date, actual_return from asset_days where experiment = ? and symbol = ?"
    return dict(sorted(query(home, sql, experiment, symbol)))


def set_aside(home, symbol, kind="close_to_close"):
    sql = "select trading_date, reason from returns_set_aside where return_kind = ? and symbol = ?"
    return dict(query(home, sql, kind, symbol))


@pytest.mark.parametrize("symbol", FIFTH_DAY)
def test_a_move_is_kept_mended_or_set_aside_by_the_evidence(home, symbol):
    expected = FIFTH_DAY[symbol][1]
    found = returns(home, symbol).get(DAYS[4]), set_aside(home, symbol).get(DAYS[4])
    assert found == (
        (None, expected) if isinstance(expected, str) else (pytest.approx(expected), None)
    )


def test_a_doubt_comes_with_a_line_for_either_answer(home):
    [(example,)] = query(
        home, "select example from data_problems where place = 'SPLIT' and problem like 'return%'"
    )
    assert example.endswith("price_fixes.csv: SPLIT,2024-04-05,1; if a split: SPLIT,2024-04-05,2")


def test_backtests_count_the_positions_whose_return_is_unknown(home):
    sql = """select sum(positions_set_aside) from backtests
        where experiment = 'forecast' and method = 'buy_and_hold' and asset_class = 'commodity'"""
    # NEGATIVE on its bad day, and GAP across its gap.
    assert query(home, sql) == [(2,)]


def test_no_one_enters_at_a_halted_close(home):
    sql = """select trading_date from forecasts
        where experiment = 'forecast' and method = 'mmarp' and symbol = 'HALT'
        and not is_tradable"""
    assert sorted(query(home, sql)) == [(DAYS[3],), (DAYS[4],)]


def test_an_open_that_repeats_the_close_gives_no_return(home):
    assert list(set_aside(home, "FILLER", "open_to_close")) == DAYS[1:4]
    assert list(returns(home, "FILLER", "pre_open").values())[2:4] == [None, pytest.approx(1 / 201)]


@pytest.mark.parametrize("symbol", ["LATE", "LONE"])
def test_fx_closes_that_run_a_day_late_give_no_return(home, symbol):
    assert set(returns(home, symbol).values()) == {None}


@pytest.mark.parametrize(
    ("symbol", "days", "next_day"),
    [
        ("EVE", DAYS[1:], date(2024, 4, 15)),
        ("FIXING", DAYS[1:], date(2024, 4, 15)),
        ("SLIP", DAYS[1:], date(2024, 4, 15)),
        ("COIN", EVERY_DAY[1:], date(2024, 4, 13)),
        ("GULF", [day - timedelta(1) for day in DAYS[1:]], date(2024, 4, 14)),
    ],
)
def test_trading_days(home, symbol, days, next_day):
    found = returns(home, symbol)
    assert list(found) == [*days, next_day]
    assert None not in list(found.values())[:-1]


def test_no_return_spans_a_gap(home):
    assert returns(home, "GAP")[DAYS[0]] is None
    [(example,)] = query(
        home, "select example from data_problems where place = 'REUSED' and problem like 'return%'"
    )
    assert "727 days: it may be another company" in example


def test_assets_that_are_not_current_are_marked_and_named(built):
    home, output = built
    marked = dict.fromkeys(["ABSENT", "LATE", "LONE", "MONTHLY", "REFUSED"], "unusable")
    marked |= {"GONE": "delisted", "BEHIND": "stale", "DEAD": "stale"}
    assert dict(query(home, "select symbol, status from assets where status != 'ok'")) == marked
    sql = """select symbol, status from latest_forecasts
        where experiment = 'forecast' and not is_tradable"""
    assert dict(query(home, sql)) | dict.fromkeys(["ABSENT", "REFUSED"], "unusable") == marked
    assert "1 delisted asset: GONE." in output
    assert "2 stale assets: DEAD, BEHIND." in output


def test_a_build_stops_when_no_asset_is_usable(tmp_path):
    data = dataset(tmp_path / "data", ["ABSENT", "LATE", "MONTHLY"])
    result = try_build(tmp_path, *WITHOUT_DBT_TESTS, data_dir=data)
    assert result.code != 0
    assert "prompts to score" not in result.output
    for words in ["ABSENT has no usable price", "run a day late", "monthly or weekly bars"]:
        assert words in result.output
