"""Deleting all input after an instant leaves earlier tradable forecasts as they were."""

import numpy as np
import pandas as pd
import pytest
from warehouse_builds import (
    WITHOUT_DBT_TESTS,
    build,
    frame,
    home_with_scores,
    rewrite_demo,
    write_files,
)

# 15:30 in New York: the commodity has closed, and the stock and the currency have not.
INSTANT = "2025-05-28T19:30:00Z"
UNKNOWN_THEN = "actual_return, split"


def delete_later_input(rows):
    if "published_at" in rows:
        return rows[rows.published_at <= INSTANT]
    has_closed = (rows.date == INSTANT[:10]) & (rows.symbol == "TESSITE")
    return rows[(rows.date < INSTANT[:10]) | has_closed]


@pytest.mark.parametrize("whole", ["demo", "study"])
def test_later_input_changes_no_earlier_tradable_forecast(whole, request, tmp_path):
    whole_home = request.getfixturevalue(f"{whole}_home")
    settings = request.getfixturevalue("study_vars") if whole == "study" else {}
    data = rewrite_demo(tmp_path / "data", delete_later_input)
    home = home_with_scores(tmp_path / "home", whole_home)
    build(home, *WITHOUT_DBT_TESTS, data_dir=data, **settings)

    sql = f"""
        select forecasts.* exclude ({UNKNOWN_THEN}), equilibrium_return, disagreement
        from forecasts join equilibria using (experiment, symbol, trading_date)
        where is_tradable and cutoff_at <= '{INSTANT}'
        order by experiment, method, symbol, trading_date
    """
    before, after = frame(whole_home, sql), frame(home, sql)
    assert (before[before.method.isin(["mmarp", "sentiment"])].forecast_return != 0).sum() > 100
    assert str(before.trading_date.max().date()) == "2025-05-29"
    pd.testing.assert_frame_equal(before, after, rtol=1e-9, atol=1e-13)


# Each with its calendar, zone and close_time, and the hour in UTC by which its close is fixed.
MARKET = {
    "NY1": ("stock", "XNYS", "", "", 20),
    "NY2": ("stock", "XNYS", "", "", 20),
    "LON": ("stock", "XLON", "", "", 15.5),
    "TOK": ("stock", "XTKS", "", "", 6.5),
    # Its close_time is early on purpose: its close is fixed after the next one's cut-off.
    "OIL": ("commodity", "", "America/New_York", "11:30", 18.5),
    "TIN": ("commodity", "", "America/New_York", "13:00", 17),
}
# 14:00 in New York: of that day's closes, those of TOK, LON and TIN are known.
MARKET_INSTANT = pd.Timestamp("2024-06-12T18:00Z")
MADE_BY_THEN = f"cutoff_at <= '{MARKET_INSTANT}'"


def market(folder, until):
    """Returns follow the news. Most texts have only a date, padded or not, before the instant."""
    chance, prices, texts = np.random.default_rng(1), [], []
    for symbol, (*_, hour) in MARKET.items():
        close = 100.0
        for day in pd.bdate_range("2024-03-11", "2024-06-28", tz="UTC"):
            is_split = (symbol, str(day.date())) in [("NY1", "2024-04-10"), ("NY2", "2024-06-14")]
            opening = close * (1 + chance.normal(0, 0.004)) / (2 if is_split else 1)
            close = opening * (1 + chance.normal(0, 0.01))
            prices.append((day + pd.Timedelta(hours=hour), symbol, day.date(), opening, close))
            written = day + pd.Timedelta(minutes=int(chance.integers(481, 1440)))
            forms = [
                "%Y-%m-%d",
                "%Y-%m-%d 00:00:00 UTC",
                "%Y-%m-%dT07:00:00Z",
                "%Y-%m-%dT%H:%M:30Z",
            ]
            form = (
                forms[3]
                if written > MARKET_INSTANT + pd.Timedelta(days=2)
                else chance.choice(forms)
            )
            text = f"{symbol} up {abs(chance.normal()):.2f}% on {day:%A}"
            texts.append((written, symbol * (day.day % 5 > 0), f"{written:{form}}", text))
    files = {
        "assets.csv": [("symbol", "asset_class", "calendar", "timezone", "close_time")]
        + [(symbol, *listing[:4]) for symbol, listing in MARKET.items()],
        "prices/all.csv": [("symbol", "date", "open", "close")]
        + [row[1:] for row in prices if row[0] <= until],
        "news/wire.csv": [("symbol", "date", "text")]
        + [row[1:] for row in texts if row[0] <= until],
    }
    return write_files(folder, files)


@pytest.fixture(scope="module")
def market_homes(tmp_path_factory, tiny_model):
    folder = tmp_path_factory.mktemp("market")
    settings = {"model": tiny_model, "experiments": ["forecast", "pre_open"]}
    settings |= {"validation_start": "2024-05-01", "test_start": "2024-05-20"}
    whole = market(folder / "whole", pd.Timestamp.max.tz_localize("UTC"))
    build(whole, *WITHOUT_DBT_TESTS, data_dir=whole, **settings)
    cut = home_with_scores(market(folder / "cut", MARKET_INSTANT), whole)
    build(cut, *WITHOUT_DBT_TESTS, data_dir=cut, **settings)
    return whole, cut


@pytest.mark.parametrize(
    ("table", "columns", "condition"),
    [
        (
            "forecasts",
            # OIL's next forecast has had its cut-off, but not yet its reference price.
            "* exclude (actual_return, reference_price, forecast_price)",
            f"is_tradable and {MADE_BY_THEN}",
        ),
        ("contexts", "*", MADE_BY_THEN),
        ("story_effects", "* exclude (source_line)", "trading_date <= '2024-06-12'"),
        ("backtest_positions", "*", "trading_date < '2024-06-12'"),
        ("backtest_returns", "*", "trading_date < '2024-06-12'"),
        ("backtests", "*", "split != 'test'"),
    ],
)
def test_assets_of_one_class_learn_nothing_from_each_others_future(
    market_homes, table, columns, condition
):
    sql = f"select {columns} from {table} where {condition} order by all"
    before, after = (frame(home, sql) for home in market_homes)
    assert len(before) > 20
    pd.testing.assert_frame_equal(before, after, rtol=1e-9, atol=1e-13)


def test_that_market_pools_its_assets_and_sets_a_split_aside(market_homes):
    sql = """select asset_class, max(fitted_rows) as rows, count(distinct symbol) as assets
        from calibrations join assets using (symbol)
        where calibrated_return != 0 group by 1 order by 1"""
    pooled = frame(market_homes[1], sql)
    assert list(pooled.assets) == [2, 4]
    assert (pooled.rows > 25 * pooled.assets).all()
    sql = """select sum(positions_set_aside) as n from backtests
        where method = 'buy_and_hold' and experiment = 'forecast' and asset_class = 'stock'"""
    assert frame(market_homes[1], sql).n[0] == 1
