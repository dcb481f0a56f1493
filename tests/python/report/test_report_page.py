from datetime import date

import pytest
from playwright.sync_api import expect
from warehouse_builds import query

from mmarp.errors import MmarpError
from mmarp.report import write_report
from mmarp.report.wording import change, correlation

HOSTILE = "</script><img src=x onerror=console.log(1)><!--'\"&amp;{{ 7 * 7 }}"


@pytest.fixture
def day(demo_home):
    """The day on which ORV has the most texts."""
    sql = "select arg_max(trading_date, line_number) from context_documents where symbol = 'ORV'"
    return query(demo_home, sql)[0][0]


def test_figures_are_the_databases(open_report, demo_home):
    page = open_report(demo_home)
    made = "select forecast_return from latest_forecasts where status = 'ok'"
    expect(page.locator("#latest")).to_contain_text("no story about the asset")
    for (forecast,) in query(demo_home, made):
        expect(page.locator("#latest")).to_contain_text(change(forecast))
    ics = "select ic, ic_low from metrics where split = 'test' and method = 'mmarp'"
    for ic, low in query(demo_home, f"{ics} and ic_low is not null"):
        expect(page.locator("#verdict")).to_contain_text(correlation(ic))
        expect(page.locator("#verdict")).to_contain_text(correlation(low))
    expect(page.locator(".banner").first).to_contain_text("Fictional data")
    expect(page.locator("#paper")).to_contain_text("add paper_options to the var")


def test_choosing_an_asset_and_a_day_redraws(open_report, demo_home, day):
    page = open_report(demo_home)
    before = page.inner_html("#curves")
    page.select_option("#symbol", "ORV")
    page.select_option("#day", str(day))
    expect(page.locator("#day-title")).to_contain_text(f"(ORV), {day}")
    assert page.inner_html("#curves") != before
    texts = query(
        demo_home,
        "select text from context_documents where symbol = 'ORV' and trading_date = ? "
        "order by line_number",
        day,
    )
    assert page.locator("#texts p").all_text_contents() == [text for (text,) in texts]
    page.click("#earlier")
    expect(page.locator("#day-title")).not_to_contain_text(str(day))


def test_a_day_without_texts_says_so(open_report, demo_home):
    page = open_report(demo_home)
    page.select_option("#symbol", "ORV")
    page.select_option("#day", "2025-02-04")
    expect(page.locator("#curves")).to_have_text("No curves: no story about the asset.")


def test_hostile_texts_stay_text(open_report, demo_home, altered_demo, day):
    columns = query(
        demo_home,
        "select table_name, column_name from duckdb_columns() "
        "semi join duckdb_tables() using (table_name) where column_name in "
        "('symbol', 'name', 'text', 'model', 'asset_class', 'source_file', 'place')",
    )
    home = altered_demo(
        *(f"update {table} set {name} = $${HOSTILE}$$ || {name}" for table, name in columns)
    )
    page = open_report(home, symbol=f"{HOSTILE}ORV", day=day)
    for part in ["#texts", "#day-title", "#latest", "#verdict"]:
        expect(page.locator(part)).to_contain_text(HOSTILE)
    assert page.locator("img").count() == 0


def test_every_experiment_draws_at_phone_width(open_report, study_home):
    page = open_report(study_home)
    page.set_viewport_size({"width": 375, "height": 700})
    for experiment, timing in query(
        study_home, "select experiment, timing from experiment_settings"
    ):
        page.select_option("#experiment", experiment)
        is_untradable = timing in ("nowcast", "reaction")
        assert (": not tradable" in page.inner_text("#latest")) == is_untradable
        assert ("never backtested" in page.inner_text("#backtest")) == is_untradable
        expect(page.locator("#personas")).to_be_visible(visible=experiment == "population")
        assert page.locator("[data-plot]:empty:visible").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") == 375
    assert "Not built" not in page.inner_text("#paper")
    assert "NaN" not in page.inner_html("main")


def test_a_page_too_large_drops_early_days_but_not_the_chosen(
    open_report, demo_home, tmp_path, monkeypatch
):
    limit = write_report(demo_home, tmp_path / "whole.html").stat().st_size - 20_000
    monkeypatch.setattr("mmarp.report.page.LARGEST_PAGE_BYTES", limit)
    page = open_report(demo_home, symbol="orv", day=date(2025, 2, 10))
    assert (tmp_path / "report.html").stat().st_size <= limit
    expect(page.locator("#fewer-days")).to_be_visible()
    expect(page.locator("#day-title")).to_contain_text("(ORV), 2025-02-10")
    assert "2025-02-11" not in page.inner_text("#day")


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
