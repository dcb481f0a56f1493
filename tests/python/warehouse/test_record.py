"""The issued record, over a few days of one user's builds."""

import shutil
from datetime import UTC, datetime, timedelta

import pytest
from warehouse_builds import DEMO, ROOT, WITHOUT_DBT_TESTS, build, query, write_files

FORMAT_1 = ROOT / "tests/python/store/format_1"


def test_format_1_outcomes_and_trials_survive_a_move_and_a_removed_ticker(tmp_path, tiny_model):
    home = shutil.copytree(FORMAT_1, tmp_path / "old/warehouse")
    data = shutil.copytree(DEMO, tmp_path / "old/demo")
    # The last closes of the demo that issued the record, and a day more.
    (data / "prices/prices.csv").write_text(
        "symbol,date,open,close\nQVLN,2025-06-30,93.527,95.461\nORV,2025-06-30,0.95979,0.96762\n"
        "TESSITE,2025-06-30,1658.4,1663.8\nQVLN,2025-07-01,100,105.0071\nORV,2025-07-01,1,0.96762\n"
    )
    live = {"model": tiny_model, "start_date": "2025-06-25"}
    build(home, *WITHOUT_DBT_TESTS, data_dir=data, symbols=["QVLN", "ORV"], **live)

    moved = (tmp_path / "old").rename(tmp_path / "new")
    home, listing = moved / "warehouse", moved / "demo/assets.csv"
    listing.write_text(listing.read_text().replace("QVLN", "#QVLN"))
    # A rolling export, which no longer holds the day before ORV's outcome.
    prices = moved / "demo/prices/prices.csv"
    prices.write_text("symbol,date,close\nORV,2025-07-01,0.96762\n")
    build(home, *WITHOUT_DBT_TESTS, data_dir=moved / "demo", **live)

    assert query(home, "select count(*) from issued_forecasts where settings is null") == [(18,)]
    sql = """select experiment, symbol, round(actual_return, 4) from issued_forecasts
        where method = 'mmarp' and settings is null order by all"""
    assert query(home, sql) == [
        ("forecast", "ORV", 0),
        ("forecast", "QVLN", 0.1),
        ("pre_open", "QVLN", 0.0501),
    ]
    sql = """select symbol, settings ->> 'symbols', has_current_settings, revision, is_tradable
        from issued_forecasts where method = 'mmarp' and trading_date = '2025-07-02'
        order by 1, 3"""
    assert query(home, sql) == [
        ("ORV", '["ORV","QVLN"]', False, 1, False),
        ("ORV", "[]", True, 1, False),
        ("QVLN", '["ORV","QVLN"]', False, 1, False),
    ]


@pytest.fixture(scope="module")
def live_home(tmp_path_factory, tiny_model):
    """Prices up to a close ten minutes ago, and a row for the close that is still to come."""
    folder, close = tmp_path_factory.mktemp("live"), datetime.now(UTC) - timedelta(minutes=10)
    files = {
        "assets.csv": "symbol,asset_class,calendar,timezone,close_time\n"
        f"C,coin,24/7,UTC,{close:%H:%M}",
        "prices/C.csv": [("date", "close")]
        + [(close.date() + timedelta(n), 100 + n) for n in range(-5, 2)],
    }
    settings = {"data_dir": write_files(folder / "data", files), "model": tiny_model}
    build(folder, *WITHOUT_DBT_TESTS, experiments=["forecast", "nowcast"], **settings)
    return folder


def test_a_forecast_on_an_open_window_is_provisional_and_one_after_the_entry_is_late(live_home):
    sql = """select experiment, status, is_tradable, is_issued_before_outcome,
        issued_at < outcome_at from issued_forecasts where method = 'last_return' order by 1"""
    assert query(live_home, sql) == [
        ("forecast", "ok", False, False, True),
        ("nowcast", "window_open", False, False, True),
    ]


def test_a_close_that_has_not_come_is_no_price(live_home):
    assert query(live_home, "select source_line, reason from rejected_rows") == [
        (8, "dated in the future")
    ]
