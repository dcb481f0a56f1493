"""Books, horizons, cuts and a user's signals, against alphalens and plain pandas."""

import re
import shutil

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
import research_market as market
from warehouse_builds import (
    ROOT,
    WITHOUT_DBT_TESTS,
    build,
    frame,
    home_with_scores,
    query,
    try_build,
    write_files,
)

from mmarp.analyst import open_published
from mmarp.store.issued import record_store

EARLY = "experiment = 'forecast' and method = 'early'"
# After that day's open and its signals, and before the cut-off for the next.
INSTANT = pd.Timestamp("2024-08-14T18:00Z")


@pytest.fixture(scope="module")
def settings(research_vars):
    return research_vars


@pytest.fixture(scope="module")
def home(research_home):
    return research_home


def by_method(home, table, condition="true"):
    sql = f"from {table} where experiment = 'forecast' and split = 'test' and {condition}"
    return frame(home, sql).set_index("method")


def wide(home, table, column, condition=EARLY):
    rows = frame(home, f"from {table} where {condition}")
    return rows.pivot(index="trading_date", columns="symbol", values=column)


def test_a_planted_signal_is_found_and_the_same_one_too_late_earns_nothing(home):
    metrics, books = by_method(home, "metrics"), by_method(home, "portfolios")
    for found in ("early", "vendor", "combined"):
        assert metrics.ic_low[found] > 0
        assert books.break_even_cost_bps[found] > 10
    assert metrics.ic_low["late"] < 0 < metrics.ic_high["late"]
    assert abs(books.break_even_cost_bps["late"]) < 5
    pairs = by_method(home, "method_pairs", "rival = 'zero'")
    assert pairs.dm_statistic["early"] < -3 < pairs.dm_statistic["late"]
    spreads = by_method(home, "quantile_spreads", "horizon_days = 1")
    assert spreads.spread_low["early"] > 0.005
    assert spreads.spread_low["late"] < 0 < spreads.spread_high["late"]


def test_a_constant_signal_is_no_forecast_and_no_book(home):
    assert query(home, "from forecasts where method = 'constant' and forecast_return != 0") == []
    assert by_method(home, "portfolios").status["constant"] == "too_few_assets"


def test_a_value_counts_only_in_its_window(home):
    sql = """select experiment, method, list(distinct status order by status) from forecasts
        where method in ('early', 'late') and split = 'test' and actual_return is not null
        group by all order by all"""
    assert query(home, sql) == [
        ("forecast", "early", ["ok"]),
        ("forecast", "late", ["ok"]),
        ("pre_open", "early", ["no_signal"]),
        ("pre_open", "late", ["ok"]),
    ]


def test_each_method_is_credited_with_what_it_adds(home):
    added = by_method(home, "method_contributions")
    assert added.ic_difference_low["early"] > 0.05
    assert added.ic_difference_low["vendor"] > 0
    assert added.ic_difference[["late", "constant", "mmarp"]].abs().max() < 0.01
    scaled = frame(
        home,
        """select forecast_return / volatility as x, scaled_return as y from forecasts
        join asset_days using (experiment, symbol, trading_date, split)
        where experiment = 'forecast' and method = 'combined' and split = 'test'""",
    )
    assert added.ic_with["early"] == pytest.approx(scaled.x.corr(scaled.y))


@pytest.mark.parametrize("horizon", [1, 5, 20])
def test_ic_quantile_returns_and_turnover_are_alphalenss(home, horizon):
    peer = pytest.importorskip("alphalens_peer")
    chosen = {"experiment": "forecast", "method": "early", "split": "train"}
    with open_published(home) as connection:
        both = peer.side_by_side(connection, chosen, horizon)
    assert both.shape == (5, 8)
    assert both["ours"].to_numpy() == pytest.approx(both["alphalens"].to_numpy(), abs=1e-9)


@pytest.mark.parametrize("experiment", ["forecast", "pre_open"])
def test_longer_returns_run_from_the_entry_across_gaps(home, experiment):
    prices = pd.read_csv(home / "prices/all.csv", parse_dates=["date"])
    closes, opens = (prices.pivot(index="date", columns="symbol")[one] for one in ("close", "open"))
    returns = closes.shift(-4) / (opens if experiment == "pre_open" else closes.shift()) - 1
    chosen = f"experiment = '{experiment}' and method = 'last_return' and split = 'test'"
    made = wide(home, "forecasts", "forecast_return", f"{chosen} and actual_return is not null")
    pairs = pd.DataFrame({"x": made.stack(), "y": returns.stack()}).dropna()
    sql = f"select n, ic, rank_ic from horizon_metrics where {chosen} and horizon_days = 5"
    expected = len(pairs), pairs.x.corr(pairs.y), pairs.x.corr(pairs.y, "spearman")
    assert query(home, sql) == [pytest.approx(expected)]


def test_the_event_study_shows_when_prices_moved(home):
    paths = by_method(home, "event_study", "quantile = 5").set_index("day", append=True)
    early = paths.excess_return["early"]
    assert list(early.index) == list(range(-5, 21))
    assert early[0] == 0
    assert abs(early[-5]) < 0.002 < 0.003 < early[1] == pytest.approx(early[10], abs=0.003)
    # What rose into the entry was lower the day before.
    assert paths.excess_return["last_return", -2] < -0.01


def test_cuts_part_the_sample(home):
    cuts = by_method(home, "cut_metrics", "horizon_days = 1").set_index(
        ["cut", "part"], append=True
    )
    for cut in ("stories", "liquidity", "universe", "group"):
        assert cuts.n["vendor", cut].sum() == by_method(home, "metrics").n["vendor"]
    assert cuts.n["vendor", "source", "Wire"] == cuts.n["vendor", "stories", "1"]
    assert np.isnan(cuts.ic["vendor", "stories", "0"])
    sql = f"""select corr(forecast_return, actual_return) from forecasts join assets using (symbol)
        where {EARLY} and split = 'test' and asset_group = 'B'"""
    assert cuts.ic["early", "group", "B"] == pytest.approx(query(home, sql)[0][0])


def test_the_universe_follows_past_prices_and_listings(home):
    inside = wide(home, "forecasts", "is_in_universe").loc["2024-01-01":]
    assert not inside[market.PENNY].any()
    assert inside[market.COSTLY].all()
    assert inside[market.YOUNG].astype(bool).idxmax() == pd.Timestamp("2024-06-04")
    assert inside[market.GONE][::-1].astype(bool).idxmax() == market.TURN
    # The volume of 3 June is known only after the cut-off for the 4th.
    assert inside[market.THIN].astype(bool).idxmax() == pd.Timestamp("2024-06-05")


@pytest.mark.parametrize("experiment", ["forecast", "pre_open"])
def test_a_book_is_its_top_quantile_against_its_bottom_less_each_assets_costs(home, experiment):
    chosen = f"experiment = '{experiment}' and method = 'last_return'"
    views = wide(home, "forecasts", "forecast_return", f"{chosen} and reference_price > 0")
    inside = wide(home, "forecasts", "is_in_universe", chosen).fillna(False).astype(bool)
    returns = wide(home, "forecasts", "actual_return", chosen).loc["2024-07-01":"2024-10-31"]
    ranks = views.where(inside).loc["2024-06-20":].apply(pd.qcut, axis=1, q=5, labels=False)
    longs, shorts = ((ranks == one).div((ranks == one).sum(axis=1), axis=0) / 2 for one in (4, 0))
    held = longs - shorts
    trades = 2 * held.abs()
    if experiment == "forecast":
        trades = (held.diff().abs() * (held != 0) + held.abs() * (held.shift(-1) == 0)).fillna(0)
    costs = (trades * np.where(held.columns == market.COSTLY, 0.04, 0.0005)).sum(axis=1)
    gross = (held * returns).sum(axis=1)[returns.index]
    net, whole = gross - costs[returns.index], returns.where(inside).mean(axis=1)

    days = frame(home, f"from portfolio_returns where {chosen} and split = 'test'")
    assert days.net_return.to_numpy() == pytest.approx(net.to_numpy())
    assert set(days.net_exposure) == {0}
    [book] = frame(home, f"from portfolios where {chosen} and split = 'test'").itertuples()
    assert book.sharpe == pytest.approx(net.mean() / net.std() * 252**0.5)
    assert book.beta == pytest.approx(gross.cov(whole) / whole.var())
    long_leg = (longs * returns).sum(axis=1)[returns.index] - whole / 2
    assert book.long_leg_bps == pytest.approx(1e4 * long_leg.mean())
    assert book.long_leg_bps + book.short_leg_bps == pytest.approx(1e4 * gross.mean())


def test_the_backtest_bets_only_where_a_forecast_pays_for_its_cost(home):
    sql = f"""select count(position) = count(*) filter (abs(forecast_return) > 2e-4 * cost_bps),
            count(position) filter (symbol = '{market.COSTLY}'), count(position) > 1000
        from forecasts join assets using (symbol)
        left join backtest_positions using (experiment, method, symbol, trading_date)
        where {EARLY} and reference_price is not null"""
    assert query(home, sql) == [(True, 0, True)]


def test_a_holder_keeps_the_nights_and_pays_no_daily_round_trip(home):
    held = frame(home, "from backtests where method = 'buy_and_hold' and split = 'test'")
    assert held.gross_return[0] == pytest.approx(held.gross_return[1])
    assert held.mean_turnover.max() < 0.002


def test_experiments_are_compared_in_pairs(home):
    pair = by_method(home, "experiment_comparisons").loc["combined"]
    ics = dict(
        query(
            home, "select experiment, ic from metrics where method = 'combined' and split = 'test'"
        )
    )
    assert pair.rival == "pre_open"
    assert pair.ic_difference == pytest.approx(ics["forecast"] - ics["pre_open"])
    assert pair.ic_difference_low > 0


def test_too_few_assets_is_a_status_and_no_number(demo_home):
    assert query(demo_home, "select distinct status, sharpe from portfolios") == [
        ("too_few_assets", None)
    ]
    assert query(demo_home, "from portfolio_returns") == []


@pytest.fixture(scope="module")
def cut_home(home, settings, tmp_path_factory):
    folder = home_with_scores(market.write_market(tmp_path_factory.mktemp("cut"), INSTANT), home)
    build(folder, *WITHOUT_DBT_TESTS, data_dir=folder, **settings)
    return folder


@pytest.mark.parametrize(
    ("table", "columns", "condition"),
    [
        ("forecasts", "* exclude (actual_return)", f"cutoff_at <= '{INSTANT}'"),
        ("asset_days", "symbol, is_in_universe, dollar_volume", f"cutoff_at <= '{INSTANT}'"),
        ("portfolio_positions", "method, symbol, position", "trading_date <= '2024-08-14'"),
        ("portfolio_returns", "*", "trading_date < '2024-08-14'"),
        ("portfolios", "*", "split = 'train'"),
    ],
)
def test_later_input_changes_no_signal_universe_or_book(home, cut_home, table, columns, condition):
    sql = f"select experiment, {columns} from {table} where {condition} order by all"
    before, after = frame(home, sql), frame(cut_home, sql)
    assert len(before) > 10
    pd.testing.assert_frame_equal(before, after, rtol=1e-7, atol=1e-12)


def test_the_live_record_is_measured_alone_and_outlives_its_prices(home, settings, tmp_path):
    """Each forecast was issued in time, and then again, reversed, once its return had begun."""
    days = "trading_date between '2024-07-01' and '2024-10-31' and reference_price is not null"
    rows = frame(
        home, f"select *, '' as model, '{{}}' as settings from forecasts where {EARLY} and {days}"
    )
    late = rows.assign(forecast_return=-rows.forecast_return, stored_at=rows.outcome_at)
    record = pd.concat([rows.assign(stored_at=rows.cutoff_at), late])
    store = record_store(home_with_scores(tmp_path, home), "market")
    store.folder.mkdir(parents=True)
    store._write(pa.Table.from_pandas(record).select(store.schema.names).cast(store.schema))
    data = market.write_market(tmp_path)
    shutil.rmtree(data / "signals")
    selected = ("--select", "+issued_forecasts")
    build(tmp_path, *WITHOUT_DBT_TESTS, *selected, data_dir=data, **settings)
    assets = (data / "assets.csv").read_text().splitlines()
    write_files(data, {"assets.csv": "\n".join(assets[:-10])})
    shutil.rmtree(data / "news")
    (data / "sources.yml").unlink()
    build(tmp_path, *WITHOUT_DBT_TESTS, data_dir=data, **settings)

    for live, rebuilt, columns in [
        ("live_metrics", "metrics", "n, ic, ic_low, mse"),
        ("live_portfolios", "portfolios", "days, gross_return, beta, positions"),
    ]:
        [expected] = query(
            home, f"select {columns} from {rebuilt} where {EARLY} and split = 'test'"
        )
        assert query(tmp_path, f"select {columns} from {live}") == [pytest.approx(expected)]


def test_signals_need_no_news_but_a_name_of_their_own_and_one_value(tmp_path, tiny_model):
    files = {
        "assets.csv": "symbol,asset_class,calendar\nA,stock,XNYS",
        "prices/A.csv": "date,close\n2024-03-04,10\n2024-03-05,11",
        "signals/a.csv": "symbol,known_at,sentiment,twice\nA,2024-03-04,1,1\nA,2024-03-04,1,2",
    }
    settings = {"data_dir": write_files(tmp_path, files), "model": tiny_model}
    refusal = try_build(tmp_path, *WITHOUT_DBT_TESTS, "--select", "+int_methods", **settings)
    line = re.search("add to sources.yml: (.*)", refusal.output)[1]
    build(write_files(tmp_path, {"sources.yml": line}), *WITHOUT_DBT_TESTS, **settings)
    sql = "select method, trading_date::text, value from signal_values"
    assert query(tmp_path, sql) == [("own_sentiment", "2024-03-06", 1)]
    sql = "select source_line, reason from rejected_rows"
    assert query(tmp_path, sql) == [(line, "another row has another value") for line in (2, 3)]


def test_the_manuals_queries_run(home):
    page = (ROOT / "docs/research.md").read_text(encoding="utf-8")
    *answered, live = re.findall(r"```sql\n(.*?)```", page, re.DOTALL)
    for sql in answered:
        assert query(home, sql.replace("'pre_open'", "'forecast'").replace("'mmarp'", "'vendor'"))
    assert query(home, live) == []
