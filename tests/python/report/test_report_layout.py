"""Nothing is cut off or hidden, on a phone, on a screen or on paper."""

import pytest
from playwright.sync_api import expect
from warehouse_builds import query

# A4 less the page's margins, in CSS pixels.
A4_WIDTH = 703
CUT_OFF = """() => [...document.querySelectorAll("main *:not(svg *, option)")]
    .filter((one) => one.checkVisibility() && (
        one.getBoundingClientRect().right > document.documentElement.clientWidth + 0.5
        || one.matches("td, dd") && one.scrollWidth > one.clientWidth + 1
        || one.matches(":not(svg, select, input)") && getComputedStyle(one).overflowY !== "visible"
    )).map((one) => one.outerHTML.slice(0, 80))"""
BROKEN_NUMBERS = """() => [...document.querySelectorAll("td, dd")].flatMap((cell) => {
    const walker = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT), broken = [];
    while (walker.nextNode()) {
        for (const match of walker.currentNode.data.matchAll(/\\d[\\d.,]*\\d%?/g)) {
            const range = new Range();
            range.setStart(walker.currentNode, match.index);
            range.setEnd(walker.currentNode, match.index + match[0].length);
            if (range.getClientRects().length > 1) broken.push(match[0]);
        }
    }
    return broken;
})"""
COLOURS = """() => [
    getComputedStyle(document.body).color,
    getComputedStyle(document.querySelector(".card")).backgroundColor,
]"""


def resize(page, width):
    page.set_viewport_size({"width": width, "height": 800})
    page.evaluate("show()")


def test_every_experiment_fits_a_phone(open_report, study_home):
    page = open_report(study_home)
    resize(page, 390)
    for experiment, timing in query(
        study_home, "select experiment, timing from experiment_settings"
    ):
        page.select_option("#experiment", experiment)
        page.evaluate("show()")
        is_untradable = timing in ("nowcast", "reaction")
        assert (": not tradable" in page.inner_text("#morning")) == is_untradable
        assert ("never backtested" in page.inner_text("#backtest")) == is_untradable
        expect(page.locator("#personas")).to_be_visible(visible=experiment == "population")
        assert page.locator("[data-plot]:empty:visible").count() == 0
        assert page.evaluate(CUT_OFF) == page.evaluate(BROKEN_NUMBERS) == []
        assert "NaN" not in page.inner_html("main") and "undefined" not in page.inner_text("main")
    assert "Not built" not in page.inner_text("#paper")


def test_on_a_phone_each_figure_has_its_rows_name_and_its_label(open_report, demo_home):
    page = open_report(demo_home)
    resize(page, 390)
    row = page.locator("#verdict tbody tr").first
    name, figure = row.locator("td").first, row.locator("td").nth(4)
    assert name.bounding_box()["y"] < figure.bounding_box()["y"]
    assert figure.evaluate("(cell) => getComputedStyle(cell, '::before').content") == '"IC"'


@pytest.mark.parametrize("width", [870, 1280])
def test_no_table_scrolls_inside_the_page(open_report, wide_demo, width):
    page = open_report(wide_demo)
    resize(page, width)
    assert page.evaluate(CUT_OFF) == page.evaluate(BROKEN_NUMBERS) == []


def test_a_print_from_dark_mode_is_whole_and_dark_on_white(open_report, study_home):
    page = open_report(study_home)
    page.emulate_media(color_scheme="dark")
    on_screen, cells = page.evaluate(COLOURS), page.locator("td:visible").count()
    page.emulate_media(media="print", color_scheme="dark")
    resize(page, A4_WIDTH)
    assert on_screen != page.evaluate(COLOURS) == ["rgb(27, 35, 48)", "rgb(255, 255, 255)"]
    assert page.locator("td:visible").count() == cells
    assert page.evaluate(CUT_OFF) == page.evaluate(BROKEN_NUMBERS) == []
