"""Numbers as people write them: $1,234.50, 1.234,50, 1 234,5."""

import pyarrow as pa
import pyarrow.compute as pc

from mmarp.reading.arrays import NO_TEXT, Column, first_true, matches, trimmed, whole
from mmarp.reading.sheet import Sheet

MISSING = r"(?i)^(|[.?–—-]+|#?n/?a|nan|nat|nd|null|none|<na>)$"  # noqa: RUF001
DECORATION = r"^[A-Z]{0,3}\p{Sc}|\p{Sc}|^[A-Z]{3}|[A-Z]{3}$|[\s\p{Z}'’]|^\+"  # noqa: RUF001
FORMS = {
    "point": r"^-?([1-9]\d{0,2}(,\d\d\d?)*,\d{3}(\.\d*)?|\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$",
    "comma": r"^-?([1-9]\d{0,2}(\.\d{3})+(,\d*)?|\d+,?\d*|,\d+)([eE][-+]?\d+)?$",
}


def is_missing(column: Column) -> Column:
    if pa.types.is_floating(column.type):
        return column.is_null(nan_is_null=True)
    return pc.match_substring_regex(trimmed(column), MISSING).fill_null(True)


def parse_numbers(sheet: Sheet, columns: list[Column]) -> list[Column]:
    """Doubles, null where unreadable. The columns settle the decimal mark together."""
    texts = {
        index: _bare(column)
        for index, column in enumerate(columns)
        if not pa.types.is_floating(column.type)
    }
    mark = sheet.file.options.decimal or _decimal_mark(sheet, list(texts.values()))
    numbers = [
        _parse(texts[index], mark) if index in texts else column.cast(pa.float64())
        for index, column in enumerate(columns)
    ]
    return [pc.if_else(pc.is_finite(number), number, None) for number in numbers]


def _bare(column: Column) -> Column:
    text = pc.replace_substring_regex(trimmed(column), DECORATION, "")
    return pc.replace_substring_regex(text, r"^\((.*)\)$|^\x{2212}(.*)$", r"-\1\2")


def _parse(text: Column, mark: str) -> Column:
    text = pc.if_else(matches(text, FORMS[mark]), text, NO_TEXT)
    text = pc.replace_substring(text, "," if mark == "point" else ".", "")
    return pc.replace_substring(text, ",", ".").cast(pa.float64())


def _decimal_mark(sheet: Sheet, texts: list[Column]) -> str:
    if not texts:
        return "point"
    cells = pa.chunked_array(map(whole, texts))
    is_sound = pa.concat_tables([sheet.origin] * len(texts))["problem"].is_null()
    point, comma = (pc.and_(matches(cells, form), is_sound) for form in FORMS.values())
    proofs = {
        "point": first_true(pc.and_not(point, comma)),
        "comma": first_true(pc.and_not(comma, point)),
    }
    proven = {mark: index for mark, index in proofs.items() if index is not None}
    if len(proven) == 1:
        return next(iter(proven))
    if proven:
        index = max(proven.values())
        cause = f"{cells[index]} and {cells[min(proven.values())]} use different decimal marks."
    else:
        doubtful = "[.,]" if sheet.favours_decimal_comma else ","
        found = first_true(pc.and_(point, matches(cells, doubtful)))
        if found is None:
            return "point"
        index = found
        cause = f"the mark in {cells[index]} could set off decimals or thousands."
    raise sheet.question(index % len(sheet), cause, "decimal: point", "decimal: comma")
