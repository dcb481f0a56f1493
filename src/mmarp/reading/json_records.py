"""Finds every record in a JSON value, however it is wrapped, grouped or paged."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from mmarp.reading.data_file import DataFile
from mmarp.reading.symbols import symbols_among_keys
from mmarp.reading.vocabulary import Vocabulary, quoted

DEEPEST = 100
Record = dict[str, Any]


class Place(NamedTuple):
    path: str = "."
    given: tuple[tuple[str, Any], ...] = ()
    """The symbol and the date that stand above a record, as a key or as a value."""
    is_listed: bool = True
    depth: int = 0


class RecordFinder:
    """A record is an object with a date, and a text or a price."""

    def __init__(self, file: DataFile, vocabulary: Vocabulary) -> None:
        self.file, self.vocabulary = file, vocabulary
        self._paths: dict[str, str] = {}

    def find(self, value: Any) -> list[Any]:
        """With the other objects of each list, to be counted, and None for those off the path."""
        if isinstance(value, str):
            return [value]
        found, wanted = list(self._within(value, Place())), self.file.options.path
        if wanted:
            return [record if place.path in wanted else None for place, record in found]
        # Users' profiles have a date and a description too.
        for place, record in found:
            if place.path not in self._paths.values() and self.is_record(record):
                self._paths.setdefault(self.vocabulary.content_of(record, self.file), place.path)
        if len(self._paths) > 1:
            self._ask(*self._paths.values())
        return [record for _, record in found]

    def is_record(self, node: Record) -> bool:
        is_dated = any(self._field(key) == self.vocabulary.dated_by for key in node)
        return is_dated and bool(self.vocabulary.content_of(node, self.file))

    def _within(self, node: Any, place: Place) -> Iterator[tuple[Place, Record]]:
        if place.depth > DEEPEST:
            raise RecursionError
        if isinstance(node, dict) and not (rows := self._transposed(node)):
            yield from self._in_object(node, place)
        elif isinstance(node, dict | list):
            listed = place._replace(is_listed=True, depth=place.depth + 1)
            for item in node if isinstance(node, list) else rows:
                yield from self._within(item, listed)

    def _in_object(self, node: Record, place: Place) -> list[tuple[Place, Record]]:
        own = self._completed(node, dict(place.given))
        is_record, wanted = self.is_record(own), self.file.options.path
        if place.path in wanted and is_record:
            return [(place, own)]
        below = list(
            self._below(node, Place(place.path, depth=place.depth) if is_record else place)
        )
        inner = [each for each, record in below if self.is_record(record)]
        lists = [each.path for each in inner if each.is_listed]
        if is_record and lists and not wanted:
            self._ask(lists[0], place.path)
        if lists or (inner and not is_record):
            return below
        is_stray = place.is_listed and not below and [] not in node.values()
        return [(place, own)] if is_stray or self.vocabulary.content_of(own, self.file) else below

    def _below(self, node: Record, place: Place) -> Iterator[tuple[Place, Record]]:
        children = {key: value for key, value in node.items() if isinstance(value, dict | list)}
        given = dict(place.given)
        notes = [
            one for one in children.values() if isinstance(one, dict) and not self.is_record(one)
        ]
        for note in (*notes, node) if children else ():
            for key, value in note.items():
                if self._field(key) == "symbol" and "{" not in str(value):
                    given["symbol"] = value
                elif self._field(key) == self.vocabulary.dated_by and note is node and place.depth:
                    given |= {} if self.is_record(node) else {"date": value}
        symbols = symbols_among_keys(list(children), self.file, self.vocabulary)
        for key, child in children.items():
            label = {"symbol": key} if key in symbols else {"date": key} if _is_label(key) else {}
            path = f"{place.path}.{'*' if label else key}".lstrip(".")
            yield from self._within(
                child, Place(path, tuple((given | label).items()), False, place.depth + 1)
            )

    def _completed(self, node: Record, given: Record) -> Record:
        for key in node if given else ():
            if self._field(key) == self.vocabulary.dated_by and len(str(node[key])) > 8 * (
                key == "time"
            ):
                given.pop("date", None)
            elif self._field(key) == "symbol" and node[key]:
                given.pop("symbol", None)
        return node | given

    def _transposed(self, node: Record) -> list[Record]:
        """The rows of a table that is stored by column, or as pandas' `split`."""
        if {"columns", "data"} <= node.keys():
            labels = node.get("index", range(len(node["data"])))
            cells = zip(node["columns"], zip(*node["data"], strict=True), strict=False)
            node = {name: dict(zip(labels, column, strict=True)) for name, column in cells}
        columns = {
            key: dict(enumerate(cells)) if isinstance(cells, list) else cells
            for key, cells in node.items()
            if isinstance(cells, list) or (isinstance(cells, dict) and all(map(_is_label, cells)))
        }
        content = columns.get(self.vocabulary.content_of(dict.fromkeys(columns), self.file), {})
        if any(isinstance(cell, dict | list) for cell in content.values()):
            return []
        labels = dict.fromkeys(label for cells in columns.values() for label in cells if content)
        return [
            self._completed(
                {key: cells.get(label) for key, cells in columns.items()}, {"date": label}
            )
            for label in labels
        ]

    def _field(self, key: str) -> str | None:
        return self.vocabulary.field_of(key, self.file)

    def _ask(self, *paths: str) -> None:
        answers = [f"path: {quoted(path)}" for path in paths]
        raise self.file.question("several of its lists could hold the records.", *answers)


def _is_label(key: object) -> bool:
    return str(key)[:1].isdigit() and ". " not in str(key)
