"""The files under signals/: a user's own dated numbers, as one row per value."""

from collections.abc import Iterator
from functools import reduce
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from mmarp.reading.arrays import Column, constant, first_problem, stack, trimmed
from mmarp.reading.assets import asset_names
from mmarp.reading.folder import Dataset
from mmarp.reading.formats import read_sheets
from mmarp.reading.numbers import is_missing
from mmarp.reading.sheet import ORIGIN_FIELDS, READING_FIELD, Sheet, read_as
from mmarp.reading.signal_columns import named_columns, other_columns, values_of
from mmarp.reading.symbols import clean_symbol, clean_symbols, symbol_in_path
from mmarp.reading.tables import Tables
from mmarp.reading.text_times import TIME_FIELDS, text_times
from mmarp.reading.vocabulary import REVISION, Vocabulary, normalise, quoted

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


class _Layout(NamedTuple):
    symbols: Column
    headings: dict[str, dict[str, str]]
    """For each column of numbers, the method or the symbol that its header gives."""
    checks: dict[str, Column]
    method_source: str
    symbol_source: str


def read_signals(place: Path | None, aliases: pa.Table, tables: Tables) -> pa.Table:
    """A line without any value has a row too, so that it is counted."""
    vocabulary = Vocabulary(aliases, "signals", asset_names(place, aliases, tables))
    with read_sheets(Dataset(place, tables).files("signals"), vocabulary) as sheets:
        return stack([rows for sheet in sheets for rows in _values(sheet, vocabulary)], SCHEMA)


def _values(sheet: Sheet, vocabulary: Vocabulary) -> Iterator[pa.Table]:
    fields, others = sheet.fields(vocabulary), other_columns(sheet, vocabulary)
    sheet.require({"known_at": "known_at" in fields})
    if not len(sheet):
        return
    cells = named_columns(sheet) or others["numbers"]
    if not cells:
        raise sheet.file.question("it has no column of numbers. Add one.", "skip: true")
    stamps = _stamps(sheet, fields["known_at"], others["dates"])
    times, time_checks, zone = text_times(sheet, fields | stamps)
    layout = _layout(sheet, fields.get("symbol"), list(cells), others["words"], vocabulary)
    problems = first_problem(sheet.origin["problem"], time_checks | layout.checks)
    used = {"known_at": [name for some in stamps.values() for name in some]}
    used["signals"] = [layout.method_source]
    used["ignored"] = [", ".join(others["words"])] if others["words"] else []
    shared = {
        "method": sheet.by_file(lambda file: file.stem),
        "symbol": layout.symbols,
        **times,
        **{name: sheet.origin[name] for name, _ in ORIGIN_FIELDS},
        "read_as": read_as(len(sheet), used, zone, layout.symbol_source),
    }

    values = values_of(sheet, cells)
    is_empty = {name: is_missing(cells[name], values[name]) for name in cells}
    for name, value in values.items():
        own = {field: constant(label, len(sheet)) for field, label in layout.headings[name].items()}
        own["problem"] = first_problem(problems, {f"{name} is not a number": value.is_null()})
        yield pa.table(shared | own | {"value": value}).filter(pc.invert(is_empty[name]))
    bare = {"value": pa.nulls(len(sheet)), "problem": pc.coalesce(problems, "no value")}
    yield pa.table(shared | bare).filter(reduce(pc.and_, is_empty.values()))


def _stamps(
    sheet: Sheet, known: dict[str, Column], unknown: dict[str, Column]
) -> dict[str, dict[str, Column]]:
    """The columns of which the latest counts. Beside known_at, a date is what a value is about."""
    is_chosen = "known_at" in sheet.file.options.columns
    stated = {name: known[name] for name in known if is_chosen or normalise(name) == "knownat"}
    dated = {name: cells for name, cells in (known | unknown).items() if name not in stated}
    edits = {name: dated[name] for name in dated if REVISION.search(normalise(name))}
    if not stated and (doubts := [name for name in unknown if name not in edits]):
        answers = (f"columns: {{known_at: {quoted(name)}}}" for name in (*doubts, *known))
        raise sheet.file.question("several columns could say when a value was known.", *answers)
    return {"published_at": stated or known, "updated_at": {} if is_chosen else edits}


def _layout(
    sheet: Sheet,
    named: dict[str, Column] | None,
    signals: list[str],
    words: dict[str, Column],
    vocabulary: Vocabulary,
) -> _Layout:
    """A column is a signal. But a wide file is one signal, with a column for each asset."""
    if named:
        column, cells = next(iter(named.items()))
        source = f"the column {column}"
    else:
        cells = sheet.by_file(lambda file: file.options.symbol or symbol_in_path(file, vocabulary))
        source = "the file's path, or sources.yml"
        # In AAPL.csv, a column named low is no ticker.
        tickers = sum(name.upper() in vocabulary.symbols for name in signals)
        if tickers > (0 if cells.null_count else max(1, len(signals) / 2)):
            wide = {one: {"symbol": clean_symbol(one, sheet.file, vocabulary)} for one in signals}
            return _Layout(constant(None, len(sheet)), wide, {}, "the file's name", "the header")
        listed = pa.array(vocabulary.symbols)
        has_rival = any(pc.any(pc.is_in(trimmed(one), listed)).as_py() for one in words.values())
        sheet.require({"symbol": not cells.null_count and not has_rival})
    symbols = clean_symbols(cells, sheet.file, vocabulary)
    methods = {name: {"method": name} for name in signals}
    return _Layout(symbols, methods, {"no symbol": symbols.is_null()}, ", ".join(signals), source)
