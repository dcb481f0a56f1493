import pytest

from mmarp.errors import MmarpError

NOON = "Wed, 12 Jun 2024 08:00:00 -0400"


def rss(*items):
    entries = "".join(
        f"<item><title>{title}</title><pubDate>{at}</pubDate></item>" for title, at in items
    )
    return 200, f'<rss version="2.0"><channel>{entries}</channel></rss>'


@pytest.fixture(autouse=True)
def one_asset(internet, data):
    internet.market("ACME", {"2024-06-11": 100})
    data.fetch("ACME")


def test_yahoo_headlines_are_kept_once_in_their_first_wording(internet, data):
    internet.news["ACME"] = [("1", 'Up, says "chief"', "2024-06-11T10:00:00Z")]
    data.fetch()
    internet.news["ACME"] = [
        ("2", "Down", "2024-06-12T10:00:00Z"),
        ("1", "Edited", "2024-06-11T10:00:00Z"),
    ]
    data.fetch()
    assert data.read("texts", "symbol", "published_at", "text") == [
        'ACME 2024-06-11 10:00:00 Up, says "chief"',
        "ACME 2024-06-12 10:00:00 Down",
    ]


def test_feeds_are_remembered_and_extended(internet, data):
    internet.pages["/all"] = rss(("S&amp;P café &lt;b&gt;up&lt;/b&gt;", NOON))
    internet.pages["/acme"] = (
        200,
        '<feed xmlns="http://www.w3.org/2005/Atom"><entry><id>x</id><title>Anvils</title>'
        "<published>2024-06-12T09:00:00Z</published>"
        "<updated>2024-06-12T12:00:00+02:00</updated></entry></feed>",
    )
    data.fetch(feeds=[f"{internet.url}/all?a=b", f"acme={internet.url}/acme"])
    internet.pages["/all"] = rss(("Later", NOON), ("S&amp;P café &lt;b&gt;up&lt;/b&gt;", NOON))
    data.fetch()
    assert sorted(data.read("texts", "symbol", "published_at", "text")) == [
        "ACME 2024-06-12 10:00:00 Anvils",
        "None 2024-06-12 12:00:00 Later",
        "None 2024-06-12 12:00:00 S&P café up",
    ]


@pytest.mark.parametrize(
    "stamp",
    [
        "",
        "2024-06-12",
        "2024-06-12T08:00:00",
        "Wed, 12 Jun 2024 08:00:00 IST",
        NOON.replace("2024", "2025"),
    ],
)
def test_an_item_without_a_sure_time_counts_from_its_first_fetch(internet, data, stamp):
    internet.pages["/all"] = rss(("Rates hold", stamp))
    data.fetch(feeds=[f"{internet.url}/all"])
    data.fetch(now="2024-06-13T23:00Z")
    assert data.read("texts", "published_at") == ["2024-06-12 23:00:00"]


@pytest.mark.parametrize(
    ("prefix", "page", "message"),
    [
        ("", (503, ""), "answered 503"),
        ("", (200, "<html>Sign in</html>"), "not an RSS or Atom feed"),
        ("BOLT=", rss(), "assets.csv lacks"),
        ("feed:", rss(), "http or https URL"),
    ],
)
def test_a_bad_feed_adds_nothing_and_shows_no_key(internet, data, prefix, page, message):
    internet.pages["/all"] = page
    before = data.snapshot()
    with pytest.raises(MmarpError, match=message) as raised:
        data.fetch(feeds=[f"{prefix}{internet.url}/all?key=hidden"])
    assert "hidden" not in str(raised.value)
    assert data.snapshot() == before


def test_a_time_that_feedparser_misreads_is_read_as_written(internet, data):
    internet.pages["/all"] = rss(("Rates hold", "2024-01-04 10:10:00 EST"))
    data.fetch(feeds=[f"{internet.url}/all"])
    assert data.read("texts", "published_at") == ["2024-01-04 15:10:00"]


def test_a_story_counts_from_when_it_was_last_displayed(internet, data):
    internet.news["ACME"] = [("1", "Up", "2024-06-11T10:00:00Z", "2024-06-12T09:10:00Z")]
    data.fetch()
    assert data.read("texts", "published_at") == ["2024-06-12 09:10:00"]


def test_a_rate_limit_is_waited_out(internet, data):
    internet.pages["/all"] = [(429, ""), (503, ""), rss(("Rates hold", NOON))]
    data.fetch(feeds=[f"{internet.url}/all"])
    assert data.read("texts", "text") == ["Rates hold"]


@pytest.mark.parametrize("page", [(500, {"message": "Oops"}), (200, {"errors": ["Oops"]})])
def test_a_failure_of_yahoos_news_is_not_a_quiet_day(internet, data, page):
    internet.pages["news"] = page
    with pytest.raises(MmarpError, match="ACME headlines: Yahoo Finance failed"):
        data.fetch()
