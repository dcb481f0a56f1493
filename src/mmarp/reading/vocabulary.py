"""Recognises columns by name, through the seed of aliases and sources.yml."""

import json
import re
from collections.abc import Collection, Sequence

import pyarrow as pa

from mmarp.reading.folder import DataFile
from mmarp.reading.options import nearest


def normalise(name: str) -> str:
    """`Adj. Close*`, `5. adj close` and `adj_close (USD)` all become `adjclose`."""
    bare = re.sub(
        r"^\d+[a-z]?\. |(?<=\w)\s*[(\[]\W*(?i:usd|eur|gbp|jpy|utc|gmt)?[)\]]$", "", name.strip()
    )
    return re.sub(r"[\W_]", "", bare.casefold())


def quoted(name: str) -> str:
    """A name as it must be typed in YAML."""
    return name if re.fullmatch(r"\w([\w ./-]*\w)?", name) else json.dumps(name, ensure_ascii=False)


class Vocabulary:
    """The column names of one kind of file. `symbols` may head the columns of a wide file."""

    def __init__(self, aliases: pa.Table, kind: str, symbols: Collection[str] = ()) -> None:
        rows = [row for row in aliases.to_pylist() if row["file_kind"] == kind]
        self.aliases: dict[str, list[str]] = {}
        for row in sorted(rows, key=lambda row: int(row["preference"])):
            self.aliases.setdefault(row["field"], []).append(normalise(row["alias"]))
        self.symbols = symbols
        self._words = {alias for names in self.aliases.values() for alias in names}

    def knows(self, name: str, file: DataFile) -> bool:
        word = normalise(name)
        return word in self._words or word in map(
            normalise, filter(None, file.options.columns.values())
        )

    def is_symbol(self, name: str) -> bool:
        return name.strip().upper() in self.symbols

    def needs(self, name: str, file: DataFile) -> bool:
        return bool(self.symbols) or self.knows(name, file)

    def match(self, names: Sequence[str], file: DataFile) -> dict[str, list[int]]:
        """For each field, the positions of the columns that bear its preferred name."""
        words = [normalise(name) for name in names]
        chosen = file.options.columns
        for field, name in chosen.items():
            if field not in self.aliases:
                hint = nearest(field, self.aliases)
                raise file.error(
                    f"sources.yml maps a column to the unknown field {field!r}. {hint}"
                )
            if name and normalise(name) not in words:
                raise file.error(
                    f"it lacks the column {name!r} of sources.yml. {nearest(name, names)}"
                )
        taken = {normalise(name) for name in chosen.values()}
        positions = {}
        for field, aliases in self.aliases.items():
            free = [alias for alias in aliases if alias not in taken]
            wanted = [normalise(chosen[field])] if field in chosen else free
            if best := next((word for word in wanted if word in words), None):
                positions[field] = [index for index, word in enumerate(words) if word == best]
        return positions
