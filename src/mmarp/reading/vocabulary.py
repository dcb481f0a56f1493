"""Recognises columns by name, through the seed of aliases and sources.yml."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

import pyarrow as pa

from mmarp.errors import nearest
from mmarp.reading.data_file import DataFile

# Any such column may hold the time of a revision. Its cells show whether it does.
REVISION = re.compile("updat|modif|revis|lastmod|edited|^(last)?edit(date|time)")


@lru_cache(10_000)
def normalise(name: str) -> str:
    """`Adj. Close*`, `5. adj close` and `adj_close (USD)` all become `adjclose`."""
    bare = re.sub(
        r"^\d+[a-z]?\. |(?<=\w)\s*[(\[]\W*(?i:usd|eur|gbp|jpy|utc|gmt)?[)\]]$",
        "",
        name.strip()[:200],
    )
    return re.sub(r"[\W_]", "", bare.casefold())


def quoted(name: str) -> str:
    """A name as it must be typed in YAML."""
    return name if re.fullmatch(r"\w([\w ./-]*\w)?", name) else json.dumps(name, ensure_ascii=False)


def place_of(name: str, names: Sequence[str], file: DataFile) -> int:
    """The position of a column that sources.yml names."""
    words = list(map(normalise, names))
    if normalise(name) not in words:
        raise file.error(f"it lacks the column {name!r} of sources.yml. {nearest(name, names)}")
    return words.index(normalise(name))


def places_by(key: Callable[[str], str], names: Sequence[str]) -> dict[str, list[int]]:
    """The positions of the columns whose names have each key."""
    places: dict[str, list[int]] = {}
    for place, name in enumerate(names):
        places.setdefault(key(name), []).append(place)
    return places


class Vocabulary:
    """The column names of one kind of file, and the symbols and names of assets.csv."""

    def __init__(self, aliases: pa.Table, kind: str, assets: Mapping[str, str] = {}) -> None:
        rows = [row for row in aliases.to_pylist() if row["file_kind"] == kind]
        self.aliases: dict[str, list[str]] = {}
        for row in sorted(rows, key=lambda row: int(row["preference"])):
            self.aliases.setdefault(row["field"], []).append(normalise(row["alias"]))
        self.kind, self.symbols = kind, assets
        self.symbols_by_name = {name.upper(): symbol for symbol, name in assets.items()}
        self.dated_by = {"texts": "published_at", "signals": "known_at"}.get(kind, "date")
        self._fields = {alias: field for field, names in self.aliases.items() for alias in names}
        self._fields |= dict.fromkeys(self.aliases.get(self.dated_by, ()), self.dated_by)

    def field_of(self, name: str, file: DataFile) -> str | None:
        word = normalise(name)
        for field, names in file.options.columns.items():
            if word and word in map(normalise, names):
                return field
        is_revision = "updated_at" in self.aliases and REVISION.search(word)
        return self._fields.get(word, "updated_at" if is_revision else None)

    def heads_prices(self, name: str) -> bool:
        """A wide file has a column of prices for each symbol."""
        return self.kind == "prices" and name.strip().upper() in self.symbols

    def needed(self, names: Sequence[str], file: DataFile) -> list[str]:
        """Any column may hold prices, or a ticker under a name that we do not know."""
        fields = [self.field_of(name, file) for name in names]
        names_others = file.options.where or file.options.signals
        is_plain = self.kind == "texts" and "symbol" in fields and not names_others
        return [name for name, field in zip(names, fields, strict=True) if field or not is_plain]

    def match(self, names: Sequence[str], file: DataFile) -> dict[str, list[list[int]]]:
        """For each field, the positions of the columns that bear each of its names, best first."""
        places = places_by(normalise, names)
        chosen = {field: list(filter(None, some)) for field, some in file.options.columns.items()}
        for field, some in chosen.items():
            if field not in self.aliases:
                hint = nearest(field, self.aliases)
                raise file.error(
                    f"sources.yml maps a column to the unknown field {field!r}. {hint}"
                )
            for name in some:
                place_of(name, names, file)
        taken = {normalise(name) for some in chosen.values() for name in some}
        known = dict(self.aliases)
        if "updated_at" in known:
            known["updated_at"] = known["updated_at"] + list(filter(REVISION.search, places))
        wanted = {field: [one for one in known[field] if one not in taken] for field in known}
        wanted |= {field: list(map(normalise, some)) for field, some in chosen.items()}
        found = {
            field: [places[word] for word in words if word in places]
            for field, words in wanted.items()
        }
        return {field: groups for field, groups in found.items() if groups}
