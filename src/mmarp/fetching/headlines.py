"""Adds headlines to a news file, each once however often its source repeats it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime

from mmarp.fetching.ledger import Ledger
from mmarp.reading.times import latest_instant


@dataclass(frozen=True)
class Headline:
    id: str
    text: str
    stamps: list[str | None]
    """When it was published and edited, as the source wrote it."""


def add_headlines(
    ledger: Ledger, name: str, symbol: str, headlines: Iterable[Headline], now: datetime
) -> int:
    """Returns the number added. An edited headline keeps the wording that was first seen."""
    filed = ledger.rows(name)
    ids = {row.get("id") for row in filed}
    stamped = {(row.get("published_at"), row.get("text")) for row in filed}
    rows = []
    for headline in headlines:
        text = " ".join(headline.text.split())
        if headline.id and headline.id in ids:
            continue
        stated = latest_instant([stamp for stamp in headline.stamps if stamp])
        # Without a believable time, all we know is that the text exists now.
        moment = stated if stated and stated <= now else now
        stamp = f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
        key = headline.id or f"{stated} {text}"
        if text and key not in ids and (stamp, text) not in stamped:
            ids.add(key)
            stamped.add((stamp, text))
            rows.append({"symbol": symbol, "published_at": stamp, "text": text, "id": key})
    ledger.append(name, sorted(rows, key=lambda row: row["published_at"]))
    return len(rows)
