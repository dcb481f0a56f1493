"""RSS and Atom feeds, and the list of them that a dataset folder keeps."""

import hashlib
import io
import re
from dataclasses import dataclass
from typing import Any

import httpx

from mmarp.errors import MmarpError
from mmarp.fetching.attempts import PassingError
from mmarp.fetching.extras import require
from mmarp.fetching.headlines import Headline
from mmarp.fetching.ledger import Ledger

FEEDS_FILE = "feeds.csv"
TIMEOUT_SECONDS = 30
SPECIFICATION = re.compile(r"(?:([^:/]+)=)?(https?://(?:[^/?#@]*@)?([\w.-]+)\S*)")


@dataclass(frozen=True)
class Feed:
    symbol: str
    url: str
    host: str
    """Names the feed in messages and files, since the rest of a URL may hold a key."""

    @classmethod
    def parse(cls, specification: str) -> Feed:
        found = SPECIFICATION.fullmatch(specification.strip())
        if not found:
            raise MmarpError("A feed is an http or https URL, or SYMBOL=URL for one asset's news.")
        return cls((found[1] or "").upper(), found[2], found[3])

    @property
    def news_file(self) -> str:
        digest = hashlib.sha256(f"{self.symbol} {self.url}".encode()).hexdigest()
        return f"news/rss/{self.host}-{digest[:8]}.csv"


def listed_feeds(ledger: Ledger) -> list[Feed]:
    return [
        Feed.parse(f"{row.get('symbol', '')}={row.get('url')}".removeprefix("="))
        for row in ledger.rows(FEEDS_FILE)
    ]


def remember(ledger: Ledger, feed: Feed) -> None:
    if feed not in listed_feeds(ledger):
        ledger.append(FEEDS_FILE, [{"symbol": feed.symbol, "url": feed.url}])


def get_headlines(feed: Feed) -> list[Headline]:
    feedparser = require("feedparser")
    advice = f"Try again later, or take it out of {FEEDS_FILE}."
    try:
        # feedparser's own client has no timeout.
        response = httpx.get(
            feed.url,
            timeout=TIMEOUT_SECONDS,
            follow_redirects=True,
            headers={"User-Agent": "mmarp"},
        )
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        cause = type(error).__name__
        raise PassingError(f"The feed at {feed.host} gave no answer ({cause}). {advice}") from None
    if not response.is_success:
        failure = (
            PassingError if response.status_code == 429 or response.is_server_error else MmarpError
        )
        raise failure(f"The feed at {feed.host} answered {response.status_code}. {advice}")
    parsed = feedparser.parse(io.BytesIO(response.content), response_headers=response.headers)
    if not parsed.get("version"):
        raise MmarpError(f"The page at {feed.host} is not an RSS or Atom feed. Check the URL.")
    return [_headline(entry) for entry in parsed.entries]


def _headline(entry: Any) -> Headline:
    title = entry.get("title", "")
    if "html" in entry.get("title_detail", {}).get("type", ""):
        title = re.sub(r"</?[A-Za-z][^>]*>", "", title)
    # As text, since feedparser takes a time that it cannot read for midnight or for UTC.
    stamps = [entry[key] for key in ("published", "updated") if key in entry]
    return Headline(entry.get("id", ""), title, stamps)
