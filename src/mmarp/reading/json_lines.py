"""Turns any JSON file into lines of one record each, and reads those."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from mmarp.reading.arrays import constant, first_problem, matches, query
from mmarp.reading.data_file import MB, DataFile
from mmarp.reading.grids import check_width
from mmarp.reading.json_records import DEEPEST, RecordFinder
from mmarp.reading.sheet import LEFT_OUT, Sheet, origin_of
from mmarp.reading.vocabulary import Vocabulary

PART_CHARACTERS = 16 * MB
LARGEST_DOCUMENT = 128 * MB
MOST_CONTAINERS = 3_000_000
_KEYS = "select distinct unnest(try(json_keys(record))) as key from cells order by 1"
# Objects that hold more of a record's own fields.
MORE_FIELDS = ("attributes", "extended_tweet", "fields", "meta", "metadata")
_LIFTED = """
    select coalesce(try(json_merge_patch(record -> $part::varchar, record))::varchar, record)
    from cells
"""
# An object in place of a value stands for its first member: {"rendered": "…"}, {"$date": "…"}.
_VALUES = """
    select list_transform(try(json_extract_string(record, $pointers)), lambda cell:
        if(starts_with(cell, '{"'), coalesce(try(json_extract_string(cell, '$.*')[1]), cell), cell))
    from cells
"""


def as_json_lines(file: DataFile, head: str, vocabulary: Vocabulary) -> Iterator[DataFile]:
    finder, lines = RecordFinder(file, vocabulary), 0
    try:
        first = _parsed(head.lstrip().partition("\n")[0])
        if isinstance(first, dict) and finder.is_record(first) and [first] == finder.find(first):
            texts = file.blocks(PART_CHARACTERS)
        else:
            texts = _in_parts(map(finder.find, _values(file, first)))
        for text in texts:
            yield replace(file, text=text, starts={file.name: -lines} if lines else {})
            lines += text.count("\n")
    except RecursionError:
        raise file.past_limit(f"its JSON is nested more than {DEEPEST} deep") from None


def first_keys(file: DataFile, vocabulary: Vocabulary) -> set[str]:
    """Files are read together if their first records have the same known keys."""
    record = _parsed((file.text or "").lstrip().partition("\n")[0])
    return (
        {key for key in record if vocabulary.field_of(key, file)}
        if isinstance(record, dict)
        else set()
    )


def read_json_lines(file: DataFile, vocabulary: Vocabulary) -> Iterator[Sheet]:
    lines = pc.split_pattern(pa.array([file.text]), "\n").flatten()
    numbers = np.flatnonzero(matches(lines, r"\S"))
    cells = {"record": lines.take(numbers)}
    names = query(_KEYS, cells)["key"].to_pylist()
    for part in (name for name in MORE_FIELDS if name in names):
        cells = {"record": query(_LIFTED, cells, part=part).column(0)}
        names = query(_KEYS, cells)["key"].to_pylist()
    needed = vocabulary.needed(names, file)
    check_width(file, len(needed), len(numbers))
    pointers = ["/" + name.replace("~", "~0").replace("/", "~1") for name in needed]
    values = query(_VALUES, cells, pointers=pointers or ["/"]).column(0)
    found = {name: pc.list_element(values, index) for index, name in enumerate(needed)}
    checks = {
        LEFT_OUT: pc.equal(cells["record"], "null"),
        "not JSON": values.is_null(),
    }
    origin = origin_of(file, numbers + 1, first_problem(constant(None, len(numbers)), checks))
    yield Sheet(file, names, [found.get(name, pa.nulls(len(numbers))) for name in names], origin)


def _parsed(line: str) -> Any:
    try:
        return json.loads(line)
    except json.JSONDecodeError:
        return line


def _values(file: DataFile, first_line: Any) -> Iterator[Any]:
    """The values that follow each other in the file. A broken line of many is given as text."""
    if isinstance(first_line, dict):
        lines = (line for block in file.blocks() for line in block.split("\n") if line.strip())
        yield from map(_parsed, lines)
        return
    with file.open_text() as stream:
        text, end = stream.read(LARGEST_DOCUMENT), 0
    if len(text) == LARGEST_DOCUMENT or text.count("{") + text.count("[") > MOST_CONTAINERS:
        raise file.past_limit("a JSON document is larger than 128 MB or 3 million objects")
    file.check_size(len(text))
    try:
        while start := re.compile(r"\S").search(text, end):
            value, end = json.JSONDecoder().raw_decode(text, start.start())
            yield value
    except json.JSONDecodeError as error:
        cause = f"it is not valid JSON ({error.msg}). Export it again."
        raise file.error(cause, error.lineno) from None


def _in_parts(groups: Iterator[list[Any]]) -> Iterator[str]:
    lines, size = [], 0
    for record in (record for group in groups for record in group):
        lines.append(f"{record if isinstance(record, str) else json.dumps(record)}\n")
        if (size := size + len(lines[-1])) >= PART_CHARACTERS:
            yield "".join(lines)
            lines, size = [], 0
    yield from ["".join(lines)] if lines else []
