"""A market of 24 stocks with a planted effect, against plain pandas."""

from datetime import UTC, datetime, timedelta

import exchange_calendars
import numpy as np
import pandas as pd
import pytest
from warehouse_builds import (
    WITHOUT_DBT_TESTS,
    build,
    frame,
    home_with_scores,
    query,
    write_files,
)

DAY = ["symbol", "trading_date"]
SESSIONS = exchange_calendars.get_calendar("XNYS", "2024-01-02", "2024-09-30").sessions
FIRMS = {f"F{letter}X": f"Firm{letter.lower()}ex" for letter in "ABCDEFGHIJKLMNOPQRSTUVWY"}
TONES = {"profit soars": 1, "orders grow": 1, "profit sinks": -1, "orders shrink": -1}
# Between a cut-off and its close.
INSTANT = pd.Timestamp("2024-08-14T19:57Z")
STRAY = [
    ("FAX", "Firmbex opens a plant"),
    ("FAX,FBX,FCX", "Three stocks to watch"),
    ("FAX", "The board meets"),
    ("FAX,FBX,FCX", "FIRMCEX leads the pack"),
    ("", "Ministers hold talks"),
]


def write_market(folder, until):
    """The wire's stories move the next close, and the blog's are noise. Busy days are wilder."""
    chance, prices, texts = np.random.default_rng(2), [], []
    market = chance.normal(0, 0.005, len(SESSIONS))
    for symbol, name in FIRMS.items():
        close, drift, count = 50.0, 0, 0
        for day, common in zip(SESSIONS.tz_localize("UTC"), market, strict=True):
            close *= 1 + common + chance.normal(drift, 0.006 * (1 + count / 2))
            prices.append((day + pd.Timedelta(hours=20), symbol, day.date(), close))
            drift, count = 0, chance.choice([0, 0, 0, 1, 1, 2, 4])
            for words in chance.choice(list(TONES), count, replace=False):
                source = chance.choice(["Wire", "Blog"])
                drift += 0.012 * TONES[words] * (source == "Wire")
                texts.append((day + pd.Timedelta("16:10:00"), symbol, f"{name} {words}", source))
    texts += [(pd.Timestamp("2024-03-05T15:10Z"), *stray, "Wire") for stray in STRAY]
    files = {
        "assets.csv": [("symbol", "name", "asset_class", "calendar")]
        + [(*firm, "stock", "XNYS") for firm in FIRMS.items()]
        + [("ORE", "Ore", "commodity", "XNYS")],
        "prices/all.csv": [("symbol", "date", "close")]
        + [row[1:] for row in prices if row[0] <= until]
        + [("ORE", *row[2:]) for row in prices if row[0] <= until and row[1] == "FAX"],
        "news/all.csv": [("published_at", "symbol", "text", "publisher")]
        + [row for row in texts if row[0] <= until],
    }
    return write_files(folder, files)


@pytest.fixture(scope="module")
def settings(tiny_model):
    dates = {"validation_start": "2024-04-01", "test_start": "2024-05-01"}
    return {"model": tiny_model, "scoring_start": "2024-02-01", **dates}


@pytest.fixture(scope="module")
def home(tmp_path_factory, settings):
    folder = write_market(tmp_path_factory.mktemp("whole"), pd.Timestamp("2030-01-01T00:00Z"))
    build(folder, data_dir=folder, **settings)
    return folder


def stocks(home, table):
    rows = frame(home, f"from {table} where symbol != 'ORE'")
    return rows.drop(columns="experiment").sort_values(DAY).set_index(DAY)


def test_a_day_without_texts_costs_nothing_and_is_no_bet(home):
    sql = """select distinct status, forecast_return from forecasts where documents = 0
        and method in ('mmarp', 'direction', 'sentiment', 'words', 'combined')"""
    assert query(home, sql) == [("no_texts", 0)]
    quiet = "(from contexts where documents = 0) using (symbol, trading_date)"
    assert query(home, f"from agent_prompts semi join {quiet}") == []
    sql = f"select distinct method from backtest_positions semi join {quiet} order by 1"
    assert query(home, sql) == [("buy_and_hold",), ("last_return",), ("running_mean",)]


def test_a_story_is_scored_once_for_all_its_days_and_not_before_scoring_start(home):
    [(stories, distinct)] = query(
        home, "select count(*), count(distinct text) from stories where is_scored"
    )
    assert stories > 30 * distinct
    assert query(home, f"select count(*) from '{home}/scores/*/*.parquet'") == [(5 * distinct,)]
    sql = """select method, list(distinct status) from forecasts where documents > 0
        and trading_date < '2024-02-01' and method in ('mmarp', 'direction') group by 1"""
    assert dict(query(home, sql)) == {"mmarp": ["not_scored"], "direction": ["not_scored"]}


def test_a_tag_yields_to_the_firm_that_a_headline_is_about(home):
    sql = "select text, symbol, source_group from stories where text in ? order by 1"
    assert query(home, sql, [text for _, text in STRAY]) == [
        ("FIRMCEX leads the pack", "FCX", "Wire"),
        ("Ministers hold talks", "ORE", "general news"),
        ("The board meets", "FAX", "does not name the firm"),
    ]
    sql = "select reason, count(*) from rejected_rows group by 1"
    assert query(home, sql) == [("about other firms than its tag", 6)]


def test_supply_mirrors_demand_and_the_market_adds_its_stories_up(home):
    sql = """select max(abs(total)) from (
        select sum(log_odds) as total from token_probabilities group by symbol, trading_date, price
    )"""
    assert query(home, sql)[0][0] < 1e-9
    sums = stocks(home, "story_effects").groupby(DAY).demand_shift.sum()
    assert sums.to_numpy() == pytest.approx(stocks(home, "equilibria").excess_demand[sums.index])


def test_story_effects_add_up_to_the_forecast(demo_home, study_home):
    sql = """select count(*) filter (forecast_return != 0), max(abs(forecast_return - total))
        from forecasts left join (
            select experiment, symbol, trading_date, sum(effect_return) as effects
            from story_effects group by all
        ) using (experiment, symbol, trading_date), (select coalesce(effects, 0) as total)
        where method = 'mmarp'"""
    for built in (demo_home, study_home):
        [(made, gap)] = query(built, sql)
        assert made > 100
        assert gap < 1e-12


def test_fits_are_to_the_return_beyond_the_markets_in_volatilities(home):
    days = stocks(home, "asset_days")
    beyond = days.actual_return - days.actual_return.groupby("trading_date").transform("median")
    expected = (beyond / days.volatility).clip(-4, 4)
    assert days.scaled_return.to_numpy() == pytest.approx(expected, nan_ok=True)
    # The day before's return comes after the cut-off, so the twelfth day knows ten.
    assert list(days.volatility["FAX"].isna()[:13]) == [True] * 11 + [False] * 2


def test_a_forecast_is_its_stories_less_the_lean_times_a_pooled_weight(home):
    days = stocks(home, "asset_days")
    terms = stocks(home, "(from calibrations where method = 'words')")
    stories = stocks(home, "(from story_signals where method = 'words')").join(days)
    key = terms.loc[["FBX"]].index[-1]
    today, cutoff = terms.loc[key], days.cutoff_at[key]

    past = stories[(stories.outcome_at < cutoff) & stories.scaled_return.notna()].reading
    lean = (past["FBX"].sum() + 50 * past.mean()) / (len(past["FBX"]) + 50)
    usual = stocks(home, "contexts").documents["FBX"][: key[1]].iloc[-61:-1].mean()
    own = stories.loc[[key]]
    signal = (own.salience * own.source_weight * (own.reading - lean)).sum() / (1 + usual)
    assert today.signal == pytest.approx(signal)

    known = terms[["signal"]].join(days[days.outcome_at < cutoff].scaled_return).dropna()
    products = (known.signal * known.scaled_return).groupby("trading_date").sum()
    t = products.sum() / np.linalg.norm(products)
    weight = products.sum() / (known.signal**2).sum() * t**4 / (t**4 + 16)
    assert today.calibrated_return == pytest.approx(today.volatility * weight * signal)


def test_salience_follows_the_moves_that_a_storys_words_came_with_in_earlier_months(home):
    stories = stocks(home, "stories").join(stocks(home, "asset_days")).reset_index()
    last = stories.sort_values("cutoff_at").iloc[-1]
    past = stories[stories.outcome_at < last.cutoff_at.to_period("M").start_time]
    squares = (past.scaled_return**2 / (past.scaled_return**2).mean()).dropna()
    own = [squares[past.text.str.contains(rf"\b{word}\b")] for word in last.text.split()]
    expected = np.prod([(one.sum() + 100) / (len(one) + 100) for one in own]) ** 0.3
    sql = """select method, salience from story_signals
        where symbol = ? and trading_date = ? and story = ?"""
    found = dict(query(home, sql, last.symbol, last.trading_date, int(last.story)))
    assert found.pop("words") == 1
    assert found == pytest.approx(dict.fromkeys(["mmarp", "direction", "sentiment"], expected))
    assert abs(expected - 1) > 1e-3


def test_a_sources_weight_is_what_its_stories_tell_beyond_their_salience(demo_home):
    stories = frame(
        demo_home,
        """select *, salience * novelty * (reading - lean) as x from story_signals
        inner join stories using (experiment, symbol, trading_date, story)
        inner join calibrations using (experiment, method, symbol, trading_date)
        inner join asset_days using (experiment, symbol, trading_date)
        where method = 'direction' and asset_class = 'stock' order by cutoff_at""",
    )
    last = stories.iloc[-1]
    past = stories[stories.outcome_at < last.cutoff_at].dropna(subset=["x", "scaled_return"])
    own = past[past.source_group == last.source_group]
    slopes = [some.x @ some.scaled_return / (some.x @ some.x) for some in (own, past)]
    products = (past.x * past.scaled_return).groupby(past.trading_date).sum()
    t = products.sum() / np.linalg.norm(products)
    trust = t**4 / (t**4 + 16) * len(own) / (len(own) + 200)
    assert last.source_weight == pytest.approx(1 + trust * (slopes[0] / slopes[1] - 1))
    assert abs(last.source_weight - 1) > 0.01
    assert past.salience.std() > 0.01


def test_a_source_that_tells_nothing_loses_its_weight(home):
    weights = dict(
        query(
            home,
            """select source_group, avg(source_weight) from story_signals
            inner join stories using (symbol, trading_date, story)
            where method = 'words' and trading_date > '2024-09-01' group by 1""",
        )
    )
    assert weights["Blog"] < 0.5 < 1.5 < weights["Wire"]


def test_words_find_the_planted_effect_and_the_blend_follows_them(home):
    metrics = frame(
        home, "from story_metrics where split = 'test' and days = 'all' and asset_class = 'stock'"
    ).set_index("method")
    days = stocks(home, "asset_days")
    made = stocks(home, "(from forecasts where method = 'words' and documents > 0)")
    made = made[made.split == "test"]
    scaled = (made.forecast_return / days.volatility).dropna()
    assert metrics.ic["words"] == pytest.approx(scaled.corr(days.scaled_return))
    assert metrics.ic_low["words"] > 0.35
    assert metrics.ic["combined"] > metrics.ic["words"] - 0.02
    assert metrics.mmarp_lead["words"] == pytest.approx(
        metrics.ic["mmarp"] - metrics.ic["words"], nan_ok=True
    )


def test_signal_ic_daily_ics_and_monthly_intervals(home):
    made = stocks(home, "(from forecasts where method = 'words' and split = 'test')")
    made = made.dropna(subset="actual_return")
    signal = stocks(home, "(from calibrations where method = 'words')").signal
    daily = made.groupby("trading_date").apply(
        lambda day: day.forecast_return.corr(day.actual_return)
    )
    chosen = "method = 'words' and asset_class = 'stock'"
    sql = f"select signal_ic, mean_daily_ic, icir from metrics where {chosen} and split = 'test'"
    expected = signal.corr(made.actual_return), daily.mean(), daily.mean() / daily.std()
    assert query(home, sql) == [pytest.approx(expected)]

    # Never narrower than Fisher's, and wider where the assets moved together.
    sql = """select min((atanh(ic_high) - atanh(ic)) * sqrt(n - 3) / 1.96),
            max((atanh(ic_high) - atanh(ic)) * sqrt(n - 3) / 1.96)
        from monthly_metrics where method = 'last_return' and asset_class = 'stock'"""
    [(least, most)] = query(home, sql)
    assert least > 0.999
    assert most > 1.2


def test_intervals_hold_on_quiet_and_on_busy_days(home):
    held = frame(
        home, "from interval_coverage_by_news where split = 'test' and asset_class = 'stock'"
    ).set_index("texts")
    assert held.coverage_80.to_numpy() == pytest.approx([0.8] * 4, abs=0.05)
    assert held.coverage_95.to_numpy() == pytest.approx([0.95] * 4, abs=0.05)
    assert held.mean_width_80["4 or more"] > 2 * held.mean_width_80["0"]


def test_each_asset_has_an_equal_share_of_capital(home):
    sql = """select distinct round(abs(position) * 24, 9) from backtest_positions
        where method = 'words' and asset_class = 'stock' order by 1"""
    assert query(home, sql) == [(1,)]


def test_a_forecast_made_before_its_reference_close_is_the_one_that_stands(
    home, settings, tmp_path
):
    cut = home_with_scores(write_market(tmp_path, INSTANT), home)
    build(cut, *WITHOUT_DBT_TESTS, data_dir=cut, **settings)
    sql = f"""select * exclude (actual_return, reference_price, forecast_price) from forecasts
        where cutoff_at <= '{INSTANT}' order by all"""
    before, after = frame(home, sql), frame(cut, sql)
    last = after[(after.trading_date == "2024-08-15") & (after.method == "combined")]
    assert (last.forecast_return != 0).sum() > 5
    pd.testing.assert_frame_equal(before, after, rtol=1e-9, atol=1e-13)
    assert query(cut, "select distinct trading_date::text from latest_forecasts") == [
        ("2024-08-14",)
    ]


def test_shortly_before_a_close_the_forecast_to_trade_is_the_latest_and_is_issued(
    tmp_path, tiny_model
):
    now = datetime.now(UTC)
    close = now + timedelta(hours=1)
    files = {
        "assets.csv": "symbol,asset_class,calendar,timezone,close_time\n"
        f"C,coin,24/7,UTC,{close:%H:%M}",
        "prices/C.csv": [("date", "close")]
        + [(close.date() + timedelta(n), 100 + n) for n in range(-5, 0)],
    }
    build(tmp_path, *WITHOUT_DBT_TESTS, data_dir=write_files(tmp_path, files), model=tiny_model)
    wanted = close.date() + timedelta(1)
    assert query(tmp_path, "select trading_date, reference_price from latest_forecasts") == [
        (wanted, None)
    ]
    sql = """select trading_date from issued_forecasts
        where method = 'mmarp' and is_tradable and is_issued_before_outcome"""
    assert query(tmp_path, sql) == [(wanted,)]
