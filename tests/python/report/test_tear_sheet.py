from playwright.sync_api import expect
from warehouse_builds import query

from mmarp.report.wording import FILTERS

EARLY = "experiment = 'forecast' and method = 'early' and split = 'test'"
points, percent = FILTERS["basis_points"], FILTERS["signed_share"]


def test_it_draws_the_chosen_methods_tables(open_report, research_home):
    sheet = open_report(research_home, "#method=early").locator("#tear_sheet")
    titles = ["Returns by quantile", "The long-short book", "Decay by horizon", "Event study"]
    expect(sheet.locator("figure h3:visible")).to_have_text(titles)
    returns = query(
        research_home,
        f"select excess_return from quantile_returns where {EARLY} and horizon_days = 1 "
        "order by quantile",
    )
    bars = sheet.locator("rect:visible title").all_text_contents()
    assert [bar.split()[0] for bar in bars] == [points(value) for (value,) in returns]

    [(gross, net)] = query(
        research_home, f"select gross_return, net_return from portfolios where {EARLY}"
    )
    row = sheet.locator("tr:visible", has_text="early")
    expect(row.locator("td")).to_contain_text(["early", percent(gross), percent(net)])
    path = sheet.locator("[data-plot=book]:visible").evaluate(
        "(host) => JSON.parse(host.dataset.rows).path"
    )
    assert path[-1][1:] == [round(gross, 4), round(net, 4)]
    expect(sheet.locator(".live:visible")).to_contain_text("none has an outcome yet")


def test_too_few_assets_is_said_and_not_drawn(open_report, demo_home):
    sheet = open_report(demo_home).locator("#tear_sheet")
    assert "they need at least two assets a quantile" in sheet.inner_text()
    assert sheet.locator("[data-plot=quantiles]").count() == 0


def test_the_live_record_leaves_out_trials(open_report, altered_demo, research_home):
    copies = (
        f"""insert into {live} by name
        select * exclude (split, settings_id),
            unnest([settings.settings_id, 'a trial']) as settings_id
        from (select experiment, method, asset_class, split, {columns} from {rebuilt} where {EARLY})
        natural join (select experiment, settings_id from experiment_settings) as settings
        """
        for live, rebuilt, columns in [
            ("live_metrics", "metrics", "n, ic"),
            ("live_portfolios", "portfolios", "status, cost_bps, net_return"),
        ]
    )
    page = open_report(altered_demo(*copies, source=research_home))
    [(net,)] = query(research_home, f"select net_return from portfolios where {EARLY}")
    expect(page.locator(".live:visible tbody tr")).to_contain_text([percent(net)])
    expect(page.locator(".live:visible tbody tr")).to_have_count(1)
