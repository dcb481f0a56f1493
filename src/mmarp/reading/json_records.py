"""Finds every record in a JSON value, however it is wrapped, grouped or paged."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from mmarp.reading.data_file import DataFile
from mmarp.reading.symbols import symbols_among_keys
from mmarp.reading.vocabulary import Vocabulary, normalise, quoted

DEEPEST = 100
CONTENT_FIELDS = ("close", "headline", "text", "summary")
COLLECTION = re.compile(r"(?i)(^|\.)(articles|entr(y|ies)|items?|news|posts|results|stories)$")
QUERY_KEYS = ("query", "q", "company")
CLOCK = re.compile(r"\d\d?:\d\d.*")
Record = dict[str, Any]


class Place(NamedTuple):
    path: str
    given: Record
    """The symbol and the date that stand above a record, as a key or as a value."""
    is_listed: bool
    depth: int


class RecordFinder:
    """A record is an object with a date, and a text or a price."""

    def __init__(self, file: DataFile, vocabulary: Vocabulary) -> None:
        self.file, self.vocabulary = file, vocabulary
        self._field = cache(lambda key: vocabulary.field_of(key, file))
        self._content_keys: dict[str, str] = {}
        # An object of the same form as an earlier record needs no search.
        self._record_forms: set[tuple] = set()

    def find(self, value: Any) -> list[Any]:
        """With the other objects of each list, to be counted, and None for those off the path."""
        if isinstance(value, str):
            return [value]
        found = list(self._within(value, Place(".", {}, True, 0)))
        if wanted := self.file.options.path:
            return [record if place.path in wanted else None for place, record in found]
        for place, record in found:
            is_new = place.path not in self._content_keys and self._content(record)
            if is_new and (place.is_listed or self.is_record(record)):
                self._content_keys[place.path] = normalise(self._content(record))
        # Users' profiles have a date and a description too.
        if self.vocabulary.kind == "texts" and len(set(self._content_keys.values())) > 1:
            self._ask(*self._content_keys)
        return [record for _, record in found]

    def is_record(self, node: Record) -> bool:
        return self.vocabulary.dated_by in map(self._field, node) and bool(self._content(node))

    def _within(self, node: Any, place: Place) -> Iterator[tuple[Place, Record]]:
        if place.depth > DEEPEST:
            raise RecursionError
        if isinstance(node, dict) and _form(node, place) in self._record_forms:
            yield place, self._completed(node, place.given)
        elif isinstance(node, dict) and not (rows := self._transposed(node)):
            yield from self._in_object(node, place)
        elif isinstance(node, dict | list):
            listed = Place(place.path, place.given, True, place.depth + 1)
            for item in node if isinstance(node, list) else rows:
                yield from self._within(item, listed)

    def _in_object(self, node: Record, place: Place) -> list[tuple[Place, Record]]:
        own, wanted = self._completed(node, place.given), self.file.options.path
        is_record = self.is_record(own)
        if is_record and place.path in wanted:
            return [(place, own)]
        below = list(self._below(node, place, is_record))
        inner = [each for each, record in below if self.is_record(record)]
        # A feed has a title and a date too. Other lists in a record are its parts.
        lists = [each.path for each in inner if COLLECTION.search(each.path) or each.path in wanted]
        if is_record and lists and not wanted:
            self._ask(lists[0], place.path)
        if lists or (inner and not is_record):
            return below
        if is_record and [] not in node.values():
            self._record_forms.add(_form(node, place))
        is_stray = place.is_listed and not below and [] not in node.values()
        return [(place, own)] if is_stray or self._content(own) else below

    def _below(self, node: Record, place: Place, is_record: bool) -> Iterator[tuple[Place, Record]]:
        children = {key: value for key, value in node.items() if isinstance(value, dict | list)}
        if not children:
            return
        # A record's date is not its hashtags'.
        given = {} if is_record else place.given | self._notes(node, is_root=not place.depth)
        symbols = symbols_among_keys(list(children), self.file, self.vocabulary)
        for key, child in children.items():
            label = {"symbol": key} if key in symbols else {"date": key} if _is_label(key) else {}
            path = f"{place.path}.{'*' if label else key}".lstrip(".")
            yield from self._within(child, Place(path, given | label, False, place.depth + 1))

    def _notes(self, node: Record, is_root: bool) -> Record:
        """What a page or its metadata says of its records. The root's date is only the query's."""
        metadata = [
            one for one in node.values() if isinstance(one, dict) and not self._content(one)
        ]
        notes = {self._field(key): value for one in (*metadata, node) for key, value in one.items()}
        date = {self._field(key): value for key, value in node.items()}.get(
            self.vocabulary.dated_by
        )
        asked = (one for one in map(node.get, QUERY_KEYS) if str(one) in self.vocabulary.symbols)
        found = {
            "symbol": notes.get("symbol") or next(asked, None),
            "date": None if is_root else date,
        }
        return {name: value for name, value in found.items() if value and "{" not in str(value)}

    def _completed(self, node: Record, given: Record) -> Record:
        if not given:
            return node
        own = {self._field(key) for key, cell in node.items() if not CLOCK.fullmatch(str(cell))}
        tags = {key for key, cell in node.items() if cell and self._field(key) == "symbol"}
        has = {"date": self.vocabulary.dated_by in own, "symbol": tags}
        return node | {name: value for name, value in given.items() if not has[name]}

    def _transposed(self, node: Record) -> list[Record]:
        """The rows of a table that is stored by column, or as pandas' `split`."""
        if {"columns", "data"} <= node.keys():
            labels = node.get("index", range(len(node["data"])))
            names = (one["name"] if isinstance(one, dict) else one for one in node["columns"])
            cells = zip(names, zip(*node["data"], strict=True), strict=False)
            node = {name: dict(zip(labels, column, strict=True)) for name, column in cells}
        columns = {
            key: dict(enumerate(cells)) if isinstance(cells, list) else cells
            for key, cells in node.items()
            if isinstance(cells, list) or (isinstance(cells, dict) and all(map(_is_label, cells)))
        }
        content = columns.get(self._content(columns), {})
        if self.is_record({key: node[key] for key in node.keys() - columns.keys()}):
            return []
        if not content or any(isinstance(cell, dict | list) for cell in content.values()):
            return []
        labels = dict.fromkeys(label for cells in columns.values() for label in cells)
        rows = {
            label: {key: cells.get(label) for key, cells in columns.items()} for label in labels
        }
        return [self._completed(row, {"date": label}) for label, row in rows.items()]

    def _content(self, node: Record) -> str:
        """The best key that holds a text, a price or a signal, if any."""
        is_any = self.vocabulary.kind == "signals"
        keys = {
            self._field(key)
            or ("close" if is_any or self.vocabulary.heads_prices(key) else None): key
            for key, value in node.items()
            if not isinstance(value, list)
        }
        return next((keys[field] for field in CONTENT_FIELDS if field in keys), "")

    def _ask(self, *paths: str) -> None:
        answers = [f"path: {quoted(path)}" for path in paths[:8]]
        raise self.file.question("several of its lists could hold the records.", *answers)


def _form(node: Record, place: Place) -> tuple:
    return place.path, *node, *map(type, node.values())


def _is_label(key: object) -> bool:
    return str(key)[:1].isdigit() and ". " not in str(key)
