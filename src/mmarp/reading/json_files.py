"""JSON Lines, and JSON documents that hold a table somewhere inside."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from mmarp.reading.arrays import first_problem, matches, query
from mmarp.reading.folder import DataFile
from mmarp.reading.sheet import Sheet
from mmarp.reading.vocabulary import Vocabulary

PART_CHARACTERS = 32 << 20


@dataclass(frozen=True)
class Block:
    """Whole lines of one file, each a JSON record."""

    file: DataFile
    first_line: int
    text: str


def record_keys(first_line: str, file: DataFile, vocabulary: Vocabulary) -> frozenset[str] | None:
    """The known keys of a JSON Lines file's first record, or None for a JSON document."""
    try:
        record = json.loads(first_line)
    except json.JSONDecodeError:
        record = None
    if isinstance(record, dict):
        keys = frozenset(key for key in record if vocabulary.knows(key, file))
        has_table = any(
            isinstance(record[key], list) and _records(record[key]) for key in record.keys() - keys
        )
        if (
            any(not isinstance(record[key], dict | list) for key in keys)
            and len(keys) > 1
            and not has_table
        ):
            return keys
    has_lines = file.suffix in (".jsonl", ".ndjson") and not first_line.startswith("[")
    return frozenset() if has_lines else None


def blocks_of(file: DataFile) -> Iterator[Block]:
    with file.open_text() as stream:
        line = 1
        while text := stream.read(PART_CHARACTERS) + stream.readline():
            yield Block(file, line, text)
            line += text.count("\n")


def read_blocks(blocks: list[Block], vocabulary: Vocabulary) -> Sheet:
    """One sheet for many blocks, since a query per file is too slow for a file per day."""
    split = pc.split_pattern(pa.array([block.text for block in blocks], pa.large_string()), "\n")
    owners = pc.list_parent_indices(split).to_numpy()
    shifts = np.array([block.first_line for block in blocks]) - split.offsets.to_numpy()[:-1]
    lines = pa.table(
        {
            "source_file": pa.array([block.file.name for block in blocks]).take(owners),
            "source_line": np.arange(len(owners)) + shifts[owners],
            "record": split.flatten(),
        }
    )
    lines = lines.filter(matches(lines["record"], r"\S"))
    file, cells = blocks[0].file, {"record": lines["record"]}
    keys = query(
        "select distinct unnest(try(json_keys(record))) as key from cells order by 1", cells
    )
    names = keys["key"].to_pylist()
    pointers = {
        name: "/" + name.replace("~", "~0").replace("/", "~1")
        for name in names
        if vocabulary.needs(name, file)
    }
    values = query(
        "select try(json_extract_string(record, $pointers)) from cells",
        cells,
        pointers=list(pointers.values()) or ["/"],
    ).column(0)
    found = {name: pc.list_element(values, index) for index, name in enumerate(pointers)}
    columns = [found.get(name, pa.nulls(len(lines))) for name in names]
    problems = first_problem(pa.nulls(len(lines), pa.string()), {"not JSON": values.is_null()})
    return Sheet(
        file, names, columns, lines.drop_columns("record").append_column("problem", problems)
    )


def read_document(file: DataFile, vocabulary: Vocabulary) -> Iterator[Sheet]:
    with file.open_text() as stream:
        try:
            document = json.load(stream)
        except json.JSONDecodeError as error:
            if error.msg != "Extra data":
                cause = f"it is not valid JSON ({error.msg}). Export it again."
                raise file.error(cause, error.lineno) from None
            yield from (read_blocks([block], vocabulary) for block in blocks_of(file))
            return
    records = _records(document)
    if records is None:
        raise file.error(f"it holds no list of records, only {json.dumps(document)[:150]}.")
    if records:
        block = Block(file, 1, "\n".join(json.dumps(_unwrapped(record)) for record in records))
        yield replace(read_blocks([block], vocabulary), titles=list(_metadata(document)))


def _records(node: Any) -> list[Any] | None:
    """The table in a document: a list of objects, an object keyed by date, or named columns."""
    if isinstance(node, list):
        return node if not node or any(isinstance(item, dict) for item in node) else None
    if not isinstance(node, dict) or not node:
        return None
    values = list(node.values())
    if {"columns", "data"} <= node.keys():
        labels = node.get("index", range(len(node["data"])))
        rows = zip(labels, node["data"], strict=False)
        return [{"": label, **dict(zip(node["columns"], row, strict=False))} for label, row in rows]
    if all(isinstance(value, dict) for value in values):
        if _is_index(node):
            return [{"": label, **row} for label, row in node.items()]
        if all(_is_index(value) and _is_flat(value.values()) for value in values):
            labels = dict.fromkeys(label for value in values for label in value)
            return [{"": label, **{key: node[key].get(label) for key in node}} for label in labels]
    if all(isinstance(value, list) and value and _is_flat(value) for value in values):
        return [dict(zip(node, row, strict=True)) for row in zip(*values, strict=True)]
    tables = {key: table for key, value in node.items() if (table := _records(value)) is not None}
    if len(tables) > 1 and all(key.isupper() for key in tables):
        return [{"symbol": key, **row} for key, table in tables.items() for row in table]
    return max(tables.values(), key=len, default=None)


def _unwrapped(record: Any) -> Any:
    """The inside of a record that is only an envelope, such as {"id": 1, "content": {...}}."""
    values = record.values() if isinstance(record, dict) and len(record) <= 2 else ()
    return next((value for value in values if isinstance(value, dict)), record)


def _is_index(node: dict[str, Any]) -> bool:
    return all(key[:1].isdigit() and ". " not in key for key in node)


def _is_flat(values: Any) -> bool:
    return not any(isinstance(value, dict) for value in values)


def _metadata(node: Any, depth: int = 2) -> Iterator[list[str]]:
    for key, value in node.items() if isinstance(node, dict) and depth else ():
        if isinstance(value, str):
            yield [key, value]
        yield from _metadata(value, depth - 1)
