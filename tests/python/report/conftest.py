import os
import shutil

import duckdb
import pytest

from mmarp.home import DATABASE_NAME
from mmarp.report import write_report

NO_BACKGROUND_NETWORKING = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if not chromium:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=NO_BACKGROUND_NETWORKING)


@pytest.fixture
def open_report(browser, tmp_path):
    """Opens a home's report. The test fails on any script error or request."""
    page = browser.new_page()
    path = tmp_path / "report.html"
    errors, requests = [], []
    page.on("pageerror", lambda error: errors.append(error.message))
    page.on("console", lambda message: errors.append(message.text))
    page.on("request", lambda request: requests.append(request.url.partition("#")[0]))

    def open_it(home=None, address="", **choice):
        """Without a home, the page that was written last."""
        if home:
            write_report(home, path, **choice)
        page.goto("about:blank")
        page.goto(path.as_uri() + address)
        page.wait_for_selector("#filter-all")
        return page

    yield open_it
    page.close()
    assert errors == []
    assert set(requests) == {path.as_uri()}


@pytest.fixture
def altered_demo(demo_home, tmp_path):
    """A home with a copy of the demo's database, changed by the given statements."""

    def alter(*statements, source=demo_home):
        shutil.copy(source / DATABASE_NAME, tmp_path)
        with duckdb.connect(tmp_path / DATABASE_NAME) as connection:
            connection.execute("set search_path = 'main,details'")
            for statement in statements:
                connection.execute(statement)
        return tmp_path

    return alter


@pytest.fixture
def wide_demo(altered_demo):
    """3,000 assets: the demo's seven, and copies of BRMW's last day. C17 is stale."""
    tables = ["assets", "asset_days", "contexts", "context_documents", "equilibria"]
    tables += ["calibrations", "forecasts", "story_effects"]
    copies = (
        f"""insert into {table} select {table}.* replace ('C' || n as symbol)
        from {table}, range(2993) as copies (n) where symbol = 'BRMW'"""
        + (" and trading_date = '2025-07-01'" if table != "assets" else "")
        for table in tables
    )
    return altered_demo(
        *copies,
        "update forecasts set forecast_return = (symbol[2:]::integer - 1000) / 1e5 "
        "where symbol like 'C%'",
        "update assets set status = 'stale' where symbol = 'C17'",
    )
