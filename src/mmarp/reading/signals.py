"""A user's own signals: the files under signals/, and columns of news that sources.yml names."""

import re
from collections.abc import Iterator
from functools import reduce
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from mmarp.reading.arrays import (
    Column,
    constant,
    first_problem,
    first_true,
    matches,
    stack,
    trimmed,
)
from mmarp.reading.assets import asset_names
from mmarp.reading.folder import Dataset
from mmarp.reading.formats import read_sheets
from mmarp.reading.numbers import is_missing, parse_numbers
from mmarp.reading.sheet import ORIGIN_FIELDS, READING_FIELD, Sheet, read_as
from mmarp.reading.symbols import clean_symbols, symbol_in_path
from mmarp.reading.text_times import TIME_FIELDS, text_times
from mmarp.reading.vocabulary import Vocabulary, normalise, place_of

SCHEMA = pa.schema(
    [
        ("method", pa.string()),
        ("symbol", pa.string()),
        ("value", pa.float64()),
        *TIME_FIELDS,
        ("problem", pa.string()),
        *ORIGIN_FIELDS,
        READING_FIELD,
    ]
)
BY_NAME = pa.map_(pa.string(), pa.float64())
# What pandas and R call the numbers of the rows.
ROW_NUMBERS = re.compile(r"|unnamed\d*|index|indexlevel\d+|column\d+")
NUMBER = r"^[^\pL\d]*\d[\d.,'\s]*([eE][-+]?\d+)?[^\pL\d]*$"
# A fit takes the fourth power of a value, which must stay finite.
LARGEST_VALUE = 1e50


def read_signals(folder: Path, aliases: pa.Table) -> pa.Table:
    """One row per value, and one for each line that has none."""
    vocabulary = Vocabulary(aliases, "signals", asset_names(folder, aliases))
    sheets = read_sheets(Dataset(folder).files("signals"), vocabulary)
    return stack([rows for sheet in sheets for rows in _values(sheet, vocabulary)], SCHEMA)


def news_signals(sheet: Sheet) -> Column:
    """For each text, its values by name."""
    columns = _named_columns(sheet)
    if not columns:
        return pa.nulls(len(sheet), BY_NAME)
    values = _numbers(sheet, columns)
    for name, cells in columns.items():
        is_bad = pc.and_(_is_unreadable(cells, values[name]), sheet.origin["problem"].is_null())
        if (row := first_true(is_bad)) is not None:
            cause = f"the signal {name} is {str(cells[row])[:40]!r}, which is not a number."
            raise sheet.file.error(
                f"{cause} Mend the cell, or name another column.", sheet.line(row)
            )
    by_row = np.column_stack([one.to_numpy(zero_copy_only=False) for one in values.values()])
    names = pa.array(columns).take(np.tile(np.arange(len(columns)), len(sheet)))
    offsets = np.arange(len(sheet) + 1) * len(columns)
    return pa.MapArray.from_arrays(offsets, names, pa.array(by_row.ravel(), from_pandas=True))


def _values(sheet: Sheet, vocabulary: Vocabulary) -> Iterator[pa.Table]:
    fields = sheet.fields(vocabulary)
    symbols, symbol_source = _symbols(sheet, fields.get("symbol", {}), vocabulary)
    has_symbols = "symbol" in fields or not symbols.null_count
    sheet.require({"known_at": "known_at" in fields, "symbol": has_symbols})
    if not len(sheet):
        return
    stamps = fields["known_at"]
    # Beside known_at itself, a date is the day that the value is about.
    stamps = {name: stamps[name] for name in stamps if normalise(name) == "knownat"} or stamps
    times, time_checks, zone = text_times(sheet, fields | {"published_at": stamps})
    cells = _named_columns(sheet) or _other_columns(sheet, vocabulary)
    values = _numbers(sheet, cells)
    used = {"known_at": list(stamps), "signals": [", ".join(cells)]}
    checks = time_checks | {"no symbol": symbols.is_null()}
    rows = pa.table(
        {
            "symbol": symbols,
            **times,
            **{name: sheet.origin[name] for name, _ in ORIGIN_FIELDS},
            "read_as": read_as(len(sheet), used, zone, symbol_source),
        }
    )
    problems = first_problem(sheet.origin["problem"], checks)

    def part(method: str | None, value: Column, problem: Column, mask: Column) -> pa.Table:
        own = {"method": constant(method, len(sheet)), "value": value, "problem": problem}
        return pa.table(dict(zip(rows.column_names, rows.columns, strict=True)) | own).filter(mask)

    is_filled = {name: pc.invert(is_missing(cells[name], values[name])) for name in cells}
    for name, value in values.items():
        problem = first_problem(problems, {f"{name} is not a number": value.is_null()})
        yield part(name, value, problem, is_filled[name])
    is_bare = pc.invert(reduce(pc.or_, is_filled.values()))
    yield part(None, pa.nulls(len(sheet)), pc.coalesce(problems, "no value"), is_bare)


def _symbols(
    sheet: Sheet, columns: dict[str, Column], vocabulary: Vocabulary
) -> tuple[Column, str]:
    for name, cells in columns.items():
        return clean_symbols(cells, sheet.file, vocabulary), f"the column {name}"
    filed = sheet.by_file(lambda file: file.options.symbol or symbol_in_path(file, vocabulary))
    return clean_symbols(filed, sheet.file, vocabulary), "the file's path, or sources.yml"


def _named_columns(sheet: Sheet) -> dict[str, Column]:
    named = sheet.file.options.signals.items()
    return {name: sheet.columns[place_of(one, sheet.names, sheet.file)] for name, one in named}


def _other_columns(sheet: Sheet, vocabulary: Vocabulary) -> dict[str, Column]:
    """All but those of words or dates, such as a company's name."""
    places = {
        name.strip(): sheet.only([place for place, one in enumerate(sheet.names) if one == name])
        for name in sheet.names
        if not vocabulary.field_of(name, sheet.file) and not ROW_NUMBERS.fullmatch(normalise(name))
    }
    columns = {name: sheet.columns[place] for name, place in places.items()}
    columns = {name: cells for name, cells in columns.items() if not _holds_words(cells)}
    if not columns:
        raise sheet.file.question("it has no column of numbers. Add one.", "skip: true")
    return columns


def _holds_words(cells: Column) -> bool:
    if pa.types.is_floating(cells.type) or pa.types.is_integer(cells.type):
        return False
    text = trimmed(cells)
    filled = text.filter(pc.invert(is_missing(text, pa.nulls(len(text)))))
    # One number makes it a signal, whose other cells are then counted as faults.
    return bool(len(filled)) and not pc.any(matches(text, NUMBER)).as_py()


def _numbers(sheet: Sheet, columns: dict[str, Column]) -> dict[str, Column]:
    parsed = parse_numbers(sheet, list(columns.values()))
    bounded = (pc.if_else(pc.less(pc.abs(one), LARGEST_VALUE), one, None) for one in parsed)
    return dict(zip(columns, bounded, strict=True))


def _is_unreadable(cells: Column, values: Column) -> Column:
    return pc.and_not(values.is_null(), is_missing(cells, values))
