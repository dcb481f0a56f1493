"""Which columns of a sheet hold signals, and their values."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from mmarp.reading.arrays import Column, first_true, matches, trimmed
from mmarp.reading.numbers import MISSING, has_fractions, is_unreadable, parse_numbers
from mmarp.reading.sheet import Sheet
from mmarp.reading.vocabulary import Vocabulary, normalise, place_of, places_by

BY_NAME = pa.map_(pa.string(), pa.float64())
# Numbers that are only names: pandas' and R's of the rows, and vendors' of the firms.
LABELS = re.compile(r"|unnamed\d*|index(level\d+)?|id|permno|permco|gvkey|cik|cusip|sedol|year")
NUMBER = r"^[^\pL\d]*\d[\d.,'\x{2019}\p{Z}]*([eE][-+]?\d+)?[^\pL\d]*$|^(?i:true)$"
DATE = (
    r"^\d{1,4}[-/.](\d\d?|\pL{3})[-/.]\d{2,4}([ T]|$)|^(19|20)\d\d[01]\d[0-3]\d$|^\pL+ \d+, \d{4}"
)
# A fit takes the fourth power of a value, which must stay finite.
LARGEST_VALUE = 1e50


def named_columns(sheet: Sheet) -> dict[str, Column]:
    """Those of the setting `signals`."""
    named = sheet.file.options.signals
    return {name: sheet.columns[place_of(one, sheet.names, sheet.file)] for name, one in named}


def other_columns(sheet: Sheet, vocabulary: Vocabulary) -> dict[str, dict[str, Column]]:
    """The columns of no known field, by what they hold: numbers, dates or words."""
    found: dict[str, dict[str, Column]] = {"numbers": {}, "dates": {}, "words": {}}
    # Punctuation tells signals apart, as in ret+1 and ret-1.
    for name, twins in places_by(str.strip, sheet.names).items():
        if not vocabulary.field_of(name, sheet.file) and not LABELS.fullmatch(normalise(name)):
            cells = sheet.columns[sheet.only(twins)]
            found[_content(cells)][name] = cells
    return found


def values_of(sheet: Sheet, columns: dict[str, Column]) -> dict[str, Column]:
    """Null where a cell is empty or unreadable. True and false are 1 and 0."""
    parsed = parse_numbers(sheet, [_without_truths(cells) for cells in columns.values()])
    bounded = (pc.if_else(pc.less(pc.abs(one), LARGEST_VALUE), one, None) for one in parsed)
    return dict(zip(columns, bounded, strict=True))


def news_signals(sheet: Sheet) -> Column:
    """For each text, its values by name."""
    columns = named_columns(sheet)
    if not columns:
        return pa.nulls(len(sheet), BY_NAME)
    values = values_of(sheet, columns)
    for name, cells in columns.items():
        row = first_true(
            pc.and_(is_unreadable(cells, values[name]), sheet.origin["problem"].is_null())
        )
        if row is not None:
            cause = f"the signal {name} is {str(cells[row])[:40]!r}, which is not a number."
            raise sheet.file.error(f"{cause} Mend it, or name another column.", sheet.line(row))
    by_row = np.column_stack([one.to_numpy(zero_copy_only=False) for one in values.values()])
    names = pa.array(columns).take(np.tile(np.arange(len(columns)), len(sheet)))
    offsets = np.arange(len(sheet) + 1) * len(columns)
    return pa.MapArray.from_arrays(offsets, names, pa.array(by_row.ravel(), from_pandas=True))


def _content(cells: Column) -> str:
    if pa.types.is_floating(cells.type):
        return "numbers"
    text = trimmed(pc.unique(cells)).drop_null()
    filled = text.filter(pc.invert(matches(text, MISSING)))
    if 2 * pc.sum(matches(filled, DATE), min_count=0).as_py() > len(filled):
        return "dates"
    # One number makes it a signal, whose other cells are then counted as faults.
    return "numbers" if not len(filled) or pc.any(matches(text, NUMBER)).as_py() else "words"


def _without_truths(cells: Column) -> Column:
    if has_fractions(cells):
        return cells
    text = pc.replace_substring_regex(trimmed(cells), "^(?i:true)$", "1")
    return pc.replace_substring_regex(text, "^(?i:false)$", "0")
