"""What is chosen survives a reload, Back, and being opened elsewhere."""

from playwright.sync_api import expect


def test_a_view_is_in_the_address(open_report, study_home):
    page = open_report(study_home)
    title = page.locator("#day-title")
    page.select_option("#experiment", "nowcast")
    page.select_option("#method", "words")
    page.fill("#search", "crown")
    page.select_option("#symbol", "ORV")
    expect(title).to_contain_text("(ORV)")
    page.select_option("#date", "2025-04-10")
    expect(title).to_contain_text("(ORV), 2025-04-10")
    address = "#" + page.url.partition("#")[2]

    page.click("#earlier")
    expect(title).to_contain_text("2025-04-09")
    page.go_back()
    for reopen in (lambda: None, page.reload, lambda: open_report(address=address)):
        reopen()
        expect(title).to_contain_text("(ORV), 2025-04-10")
        expect(title).to_be_in_viewport()
        expect(page.locator("#morning h2")).to_contain_text("not tradable", use_inner_text=True)
        expect(page.locator("#tear_sheet h3:visible").first).to_contain_text("words")
        expect(page.locator("#assets tbody a")).to_have_text(["ORV"])

    page.click("nav >> text=Verdict")
    expect(page.locator("#verdict h2")).to_be_in_viewport()
    expect(title).to_contain_text("(ORV), 2025-04-10")


def test_an_address_from_another_build_says_what_is_lacking(open_report, demo_home):
    page = open_report(demo_home, "#experiment=gone&symbol=__proto__&filter=x&sort=y&section=%22")
    expect(page.locator("#day .stand-in")).to_contain_text(
        "the experiment gone, or the asset __proto__"
    )
    expect(page.locator("#assets tbody a")).to_have_count(7)
