"""The page's sections show the database's figures, and users' texts stay text."""

import re
from datetime import date

import pytest
from playwright.sync_api import expect
from warehouse_builds import query

from mmarp.errors import MmarpError
from mmarp.report import write_report
from mmarp.report.wording import change, correlation

HOSTILE = "</script><img src=x onerror=console.log(1)><!--'\"&amp;{{ 7 * 7 }}"
LAST_DAY = "symbol = 'BRMW' and trading_date = '2025-07-01'"


def number(text):
    return float(text.replace("\N{MINUS SIGN}", "-").replace(",", "").rstrip("%"))


def listed(page):
    return page.locator("#assets tbody a").all_text_contents()


def test_the_morning_leads_with_the_strongest_forecasts_and_their_stories(open_report, demo_home):
    page = open_report(demo_home)
    strongest = """
        select symbol, forecast_return, low_80, arg_max(text, effect_return * sign(forecast_return))
        from latest_forecasts inner join story_effects using (experiment, symbol, trading_date)
        group by all order by forecast_return"""
    down, *_, up = query(demo_home, strongest)
    for calls, (symbol, forecast, low, story) in zip(
        page.locator(".calls").all(), (up, down), strict=True
    ):
        for text in (symbol, change(forecast), change(low), story):
            expect(calls.locator("li").first).to_contain_text(text)
    expect(page.locator("#assets tr", has_text="TESSITE")).to_contain_text("no news")
    expect(page.locator(".banner").first).to_contain_text("Fictional data")
    page.locator(".calls a").first.click()
    expect(page.locator("#day-title")).to_contain_text(f"({up[0]}), 2025-07-01")
    expect(page.locator("#day-title")).to_be_in_viewport()


def test_3000_assets_are_sorted_filtered_and_searched(open_report, wide_demo):
    page = open_report(wide_demo)
    expect(page.locator("#count")).to_contain_text("3,000 assets. The first 25")
    page.click("#sort-forecast")
    expect(page.locator("#assets tbody a").first).to_have_text("C2992")
    page.click("#sort-forecast")
    expect(page.locator("#assets tbody a").first).to_have_text("BRMW")
    page.click("#filter-stale")
    expect(page.locator("#assets tbody")).to_contain_text("its prices are out of date")
    assert listed(page) == ["C17"]
    page.click("#filter-all")
    page.fill("#search", "solquist UPGRADE")
    expect(page.locator("#assets tbody a")).to_have_text(["SOLQ"])
    page.fill("#search", "")
    page.click("#all-rows")
    expect(page.locator("#assets tbody a")).to_have_count(3000)


@pytest.mark.parametrize(
    ("cause", "words"),
    [
        ("update calibrations set shrinkage = 0.01", "foretold too little"),
        ("update story_signals set reading = 0.4", "routine news"),
        ("update story_signals set source_weight = 0", "sources that have foretold little"),
        ("update story_signals set signal = story - 2.5", "pull both ways"),
        ("select 1", "gave to such stories are small"),
    ],
)
def test_a_forecast_of_nearly_zero_says_why(open_report, altered_demo, cause, words):
    home = altered_demo(f"update forecasts set forecast_return = 4e-6 where {LAST_DAY}", cause)
    page = open_report(home, symbol="BRMW")
    expect(page.locator("#assets tr", has_text="BRMW")).to_contain_text(words)
    expect(page.locator("#facts")).to_contain_text(words)
    for part in (page.locator(".calls").first, page.locator("#assets"), page.locator("#facts")):
        expect(part).to_contain_text("+0.04 bp")


@pytest.mark.parametrize(
    ("table", "size"),
    [("calls", "forecast_return"), ("misses", "actual_return - forecast_return")],
)
def test_an_assets_largest_days_lead_to_their_explanation(open_report, demo_home, table, size):
    page = open_report(demo_home, "#symbol=QVLN")
    [(day,)] = query(
        demo_home,
        f"select arg_max(trading_date, abs({size})) from forecasts "
        "where symbol = 'QVLN' and method = 'mmarp' and status = 'ok'",
    )
    page.locator(f"#{table} a").first.click()
    expect(page.locator("#day-title")).to_contain_text(f"(QVLN), {day}")
    page.locator("#timeline a").first.click()
    expect(page.locator("#day-title")).to_contain_text("(QVLN), 2025-02-0")


def test_a_days_stories_and_steps_add_up_to_its_forecast(open_report, demo_home):
    page = open_report(demo_home, symbol="BRMW")
    effects = query(demo_home, f"select text, effect_return from story_effects where {LAST_DAY}")
    effects.sort(key=lambda row: -abs(row[1]))
    forecast = sum(effect for _, effect in effects)
    assert page.locator("#stories .text").all_text_contents() == [text for text, _ in effects]
    shown = page.locator("#stories td:last-child").all_text_contents()
    assert sum(map(number, shown)) == pytest.approx(1e4 * forecast, abs=0.3)
    [(excess, lean, signal)] = query(
        demo_home,
        f"""select excess_demand, lean, signal from equilibria inner join calibrations
        using (experiment, symbol, trading_date) where method = 'mmarp' and {LAST_DAY}""",
    )
    steps = page.locator("#steps td:last-child").all_text_contents()
    expected = [excess, excess - len(effects) * lean, signal]
    assert list(map(number, steps[:3])) == pytest.approx(expected, abs=0.03)
    assert steps[-1] == change(forecast)


def test_the_papers_steps_end_in_its_forecast_too(open_report, study_home):
    [(symbol, day, forecast)] = query(
        study_home,
        """select symbol, trading_date, forecast_return from forecasts
        where experiment = 'paper' and method = 'mmarp' and status = 'ok'
        order by abs(forecast_return) desc, symbol, trading_date limit 1""",
    )
    page = open_report(study_home, f"#experiment=paper&symbol={symbol}&day={day}")
    last = page.locator("#steps td").last.text_content()
    assert number(last) == pytest.approx(100 * forecast, abs=0.011)


def test_a_crossing_beyond_the_bound_is_given_and_drawn_where_it_is(open_report, altered_demo):
    home = altered_demo(
        "update response_curves set slope = if(role = 'buyer', -10, 10), "
        "intercept = if(role = 'buyer', -3.2, 3.2)",
        "update equilibria set equilibrium_return = -0.25",
    )
    page = open_report(home, symbol="BRMW")
    expect(page.locator("#facts")).to_contain_text(change(-0.32))
    chart, ring = (page.locator(f"#curves {part}").bounding_box() for part in ("svg", "svg .ring"))
    assert chart["y"] < ring["y"] < chart["y"] + chart["height"] - 42


def test_a_stale_or_illiquid_asset_is_marked_on_its_day_too(open_report, altered_demo):
    home = altered_demo(
        "update assets set status = 'stale' where symbol = 'BRMW'",
        "update forecasts set is_in_universe = false where symbol = 'SOLQ'",
    )
    page = open_report(home)
    for part in ("#facts", ".calls >> nth=0", "#assets"):
        expect(page.locator(part)).to_contain_text(re.compile("outside (it|the universe)"))
    facts = open_report(address="#symbol=brmw").locator("#facts")
    expect(facts).to_contain_text("none (its prices are out of date)")
    expect(facts).not_to_contain_text("Can be traded")


def test_the_morning_and_the_day_give_one_interval(open_report, demo_home):
    page = open_report(demo_home)
    made = "select symbol, low_80, high_80 from latest_forecasts where status = 'ok'"
    for symbol, low, high in query(demo_home, made):
        page.select_option("#symbol", symbol)
        for part in ("#assets", "#facts"):
            expect(page.locator(part)).to_contain_text(f"{change(low)} to {change(high)}")


def test_a_model_that_may_know_the_outcomes_is_flagged_beside_the_verdict(
    open_report, altered_demo
):
    page = open_report(altered_demo("update forecasts set is_before_training_cutoff = true"))
    expect(page.locator("#morning")).to_contain_text("may have read about these days")


def test_a_day_without_texts_says_so_and_is_not_called_tradable(open_report, demo_home):
    page = open_report(demo_home, "#symbol=ORV&day=2025-02-04")
    expect(page.locator("#curves")).to_have_text("No curves: no story about the asset.")
    assert not re.search("trad(ed|able)", page.inner_text("#day"))


def test_the_verdict_has_the_figures_the_best_method_and_a_line_on_each(open_report, demo_home):
    verdict = open_report(demo_home).locator("#verdict")
    tested = "from metrics where split = 'test' and asset_class = 'stock'"
    [(ic, low)] = query(demo_home, f"select ic, ic_low {tested} and method = 'mmarp'")
    [(best,)] = query(demo_home, f"select arg_min(method, mse) {tested}")
    for text in (correlation(ic), correlation(low), f"Best method: {best},", "A word model"):
        expect(verdict.locator(".card").first).to_contain_text(text)
    expect(verdict).not_to_contain_text("A signal of your own")


def test_a_local_models_path_is_nowhere(study_home, tiny_model, tmp_path):
    html = write_report(study_home, tmp_path / "report.html").read_text(encoding="utf-8")
    assert "tiny_model (a local folder)" in html
    assert tiny_model not in html and str(study_home) not in html


def test_hostile_texts_stay_text(open_report, demo_home, altered_demo):
    columns = query(
        demo_home,
        "select table_name, column_name from duckdb_columns() "
        "semi join duckdb_tables() using (table_name) where column_name in "
        "('symbol', 'name', 'text', 'model', 'asset_class', 'source_file', 'place')",
    )
    home = altered_demo(
        *(f"update {table} set {name} = $${HOSTILE}$$ || {name}" for table, name in columns)
    )
    page = open_report(home)
    page.locator(".calls a").first.click()
    page.reload()
    for part in ["#assets", ".calls >> nth=0", "#calls", "#stories", "#day-title", "#verdict"]:
        expect(page.locator(part)).to_contain_text(HOSTILE)
    expect(page.locator("#day-title")).to_contain_text("SOLQ")
    assert page.locator("img").count() == 0


def test_a_page_too_large_drops_early_days_but_not_the_chosen(
    open_report, demo_home, tmp_path, monkeypatch
):
    limit = write_report(demo_home, tmp_path / "whole.html").stat().st_size - 20_000
    monkeypatch.setattr("mmarp.report.page.LARGEST_PAGE_BYTES", limit)
    page = open_report(demo_home, symbol="orv", day=date(2025, 2, 10))
    assert (tmp_path / "report.html").stat().st_size <= limit
    expect(page.locator("#fewer-days")).to_be_visible()
    expect(page.locator("#day-title")).to_contain_text("(ORV), 2025-02-10")
    assert "2025-02-11" not in page.inner_text("#date") and "2025-06-02" in page.inner_text("#date")
    assert len(listed(page)) == 7
    page = open_report(address="#day=2025-02-11")
    expect(page.locator("#day .stand-in")).to_contain_text("does not hold 2025-02-11")


def test_a_build_without_outcomes_or_a_fictional_mark(altered_demo):
    emptied = ["metrics", "monthly_metrics", "backtests", "interval_coverage", "data_problems"]
    home = altered_demo(
        "update dataset set is_fictional = false", *(f"delete from {name}" for name in emptied)
    )
    assert write_report(home) == home / "report" / "index.html"
    html = write_report(home).read_text(encoding="utf-8")
    assert "No verdict" in html
    assert "Fictional" not in html


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ({"symbol": "NOPE"}, "no forecast for NOPE"),
        ({"symbol": "QVLN", "day": date(2025, 4, 12)}, "nearest day with one is 2025-04-11"),
    ],
)
def test_an_unknown_asset_day_is_refused(demo_home, tmp_path, choice, message):
    with pytest.raises(MmarpError, match=message):
        write_report(demo_home, tmp_path / "report.html", **choice)


def test_a_partial_build_is_refused(altered_demo):
    with pytest.raises(MmarpError, match="whole dbt build"):
        write_report(altered_demo("drop table backtests"))
