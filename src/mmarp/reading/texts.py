"""The files under news/ and tweets/, as one row per text and symbol."""

import re
from collections.abc import Collection, Iterator
from itertools import groupby
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from mmarp.reading.arrays import Column, constant, first_problem, matches, stack, trimmed, whole
from mmarp.reading.assets import asset_symbols
from mmarp.reading.entities import decode_entities
from mmarp.reading.folder import DataFile, Dataset
from mmarp.reading.formats import read_sheets
from mmarp.reading.numbers import is_missing
from mmarp.reading.sheet import ORIGIN_FIELDS, Sheet
from mmarp.reading.symbols import clean_symbol, split_tags, symbol_in_path
from mmarp.reading.times import parse_instants
from mmarp.reading.vocabulary import Vocabulary

SCHEMA = pa.schema(
    [
        ("kind", pa.string()),
        ("symbol", pa.string()),
        ("published_at", pa.timestamp("us")),
        ("published_date", pa.date32()),
        ("text", pa.string()),
        ("problem", pa.string()),
        *ORIGIN_FIELDS,
    ]
)
FOLDERS = {"news": ("news",), "tweet": ("tweets", "tweet")}
EVERY_ASSET = "*"
MAX_TEXT_CHARACTERS = 100_000
TOO_LONG = f"text longer than {MAX_TEXT_CHARACTERS:,} characters"


def read_texts(folder: Path, aliases: pa.Table) -> pa.Table:
    dataset, known = Dataset(folder), asset_symbols(folder, aliases)
    vocabulary = Vocabulary(aliases, "texts")
    tables = [
        table
        for kind, folder_names in FOLDERS.items()
        for table in _read_kind(kind, dataset.files(*folder_names), vocabulary, known)
    ]
    return stack(tables, SCHEMA)


def _read_kind(
    kind: str, files: list[DataFile], vocabulary: Vocabulary, known: Collection[str]
) -> Iterator[pa.Table]:
    groups = groupby(
        files, lambda file: (_file_symbol(file, kind, known), file.options, file.path.parent)
    )
    for (symbol, *_), alike in groups:
        for sheet in read_sheets(list(alike), vocabulary):
            fields = sheet.fields(vocabulary, ["published_at", "text"])
            if not len(sheet):
                continue
            texts = _texts(sheet, fields).append_column("kind", constant(kind, len(sheet)))
            if "symbol" in fields:
                yield _per_symbol(texts, fields["symbol"], sheet.file, known)
            else:
                yield texts.append_column("symbol", constant(symbol, len(sheet)))


def _file_symbol(file: DataFile, kind: str, known: Collection[str]) -> str | None:
    """The asset that a file without a symbol column is about, or None for every asset."""
    if file.options.symbol:
        return (
            None if file.options.symbol == EVERY_ASSET else clean_symbol(file.options.symbol, file)
        )
    if symbol := symbol_in_path(file, known, capitals_only=True):
        return symbol
    # Tweets filed under an unlisted ticker must not pass for news of the whole market.
    names = [file.stem, file.path.parent.name] if kind == "tweet" else []
    return next(
        (name for name in names if re.fullmatch(r"[A-Z]{1,5}([.-][A-Z]{1,2})?", name)), None
    )


def _texts(sheet: Sheet, fields: dict[str, Column]) -> pa.Table:
    stamps = _with_clock(fields["published_at"], fields.get("time"))
    is_utc = any(
        column is stamps and re.search("(?i)utc|gmt", name)
        for name, column in zip(sheet.names, sheet.columns, strict=True)
    )
    instants, dates = parse_instants(sheet, stamps, is_utc)
    texts = decode_entities(fields["text"].cast(pa.string()))
    is_undated = pc.and_(instants.is_null(), dates.is_null())
    checks = {
        "no date": pc.and_(is_undated, is_missing(pc.if_else(is_undated, stamps, None))),
        "unreadable date": is_undated,
        "no text": pc.invert(matches(texts, r"[^\s\p{Z}]")),
        TOO_LONG: pc.greater(pc.utf8_length(texts), MAX_TEXT_CHARACTERS),
    }
    return pa.table(
        {
            "published_at": instants,
            "published_date": dates,
            "text": texts,
            "problem": first_problem(sheet.origin["problem"], checks),
            "source_file": sheet.origin["source_file"],
            "source_line": sheet.origin["source_line"],
        }
    )


def _with_clock(stamps: Column, clocks: Column | None) -> Column:
    """Joins a column of dates with a column of times, which may repeat the date."""
    if clocks is None or clocks is stamps:
        return stamps
    days = pc.replace_substring_regex(trimmed(stamps), r"[ T]00:00:00(\.0+)?$", "")
    clocks = trimmed(clocks)
    is_split = pc.and_not(matches(clocks, r"^\d\d?:\d\d"), matches(days, ":"))
    joined = pc.if_else(is_split, pc.binary_join_element_wise(days, clocks, " "), trimmed(stamps))
    is_whole = pc.and_not(matches(clocks, r"^(\d{4}-.*:|\d{10})"), matches(days, r":|\d{10}"))
    return pc.if_else(is_whole, clocks, joined)


def _per_symbol(texts: pa.Table, tags: Column, file: DataFile, known: Collection[str]) -> pa.Table:
    cells = whole(tags.cast(pa.string())).fill_null("").dictionary_encode()
    lists: list[list[str] | list[None]] = [
        split_tags(cell, file, known) or [None] for cell in cells.dictionary.to_pylist()
    ]
    symbols = pa.array(lists, pa.list_(pa.string())).take(cells.indices)
    if any(len(found) > 1 for found in lists):
        texts = texts.take(pc.list_parent_indices(symbols))
    return texts.append_column("symbol", symbols.flatten())
