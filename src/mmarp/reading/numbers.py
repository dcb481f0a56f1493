"""Numbers as people write them: $1,234.50, 1.234,50, 1 234,5, 48.7K."""

from collections.abc import Sequence
from contextlib import suppress
from functools import reduce

import pyarrow as pa
import pyarrow.compute as pc

from mmarp.reading.arrays import NO_TEXT, Column, first_true, matches, query, trimmed
from mmarp.reading.sheet import Sheet

MISSING = r"(?i)^(|[.?–—-]+|#?n/?a|nan|nat|nd|null|none|<na>|false|0|0000-00-00.*)$"  # noqa: RUF001
DECORATION = r"^[A-Z]{0,3}\p{Sc}|\p{Sc}|^[A-Z]{3}|[A-Z]{3}$|[\s\p{Z}'’]|^\+"  # noqa: RUF001
POINT = r"^-?([1-9]\d{0,2}(,\d\d\d?)*,\d{3}(\.\d*)?|\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$"
COMMA = r"^-?([1-9]\d{0,2}(\.\d{3})+(,\d*)?|\d+,?\d*|,\d+)([eE][-+]?\d+)?$"
_RATIOS = r"""
    with split as (
        select regexp_split_to_array(replace(cell, ',', '.'), '[:/]|-?for-?') as parts from cells
    )
    select try_cast(parts[1] as double) / coalesce(nullif(try_cast(parts[2] as double), 0), 1)
    from split
"""


def is_missing(cells: Column, values: Column) -> Column:
    """Where `cells` gave no value because they are empty, and not because they are unreadable."""
    if not values.null_count:
        return values.is_null()
    return pc.and_(
        values.is_null(), pc.match_substring_regex(trimmed(cells), MISSING).fill_null(True)
    )


def is_unreadable(cells: Column, values: Column) -> Column:
    return pc.and_not(values.is_null(), is_missing(cells, values))


def has_fractions(column: Column) -> bool:
    """Whether its type, and no decimal mark, says where the fractions begin."""
    return pa.types.is_floating(column.type) or pa.types.is_decimal(column.type)


def parse_ratios(cells: Column) -> Column:
    """2, 2:1, 2/1 or 2-for-1."""
    return query(_RATIOS, {"cell": trimmed(cells)}).column(0)


def parse_numbers(
    sheet: Sheet, prices: Sequence[Column], amounts: Sequence[Column] = ()
) -> list[Column]:
    """Doubles, null where unreadable. A file's prices settle its decimal mark together."""
    columns = [*prices, *amounts]
    numbers = [_plain(column, sheet) for column in columns]
    if any(number is None for number in numbers):
        texts = {i: _bare(one) for i, one in enumerate(columns) if not has_fractions(one)}
        has_comma = _has_decimal_comma(sheet, [texts[i] for i in texts if i < len(prices)])
        for index, text in texts.items():
            numbers[index] = _parse(text, has_comma)
    return [pc.if_else(pc.is_finite(number), number, None) for number in numbers]


def _plain(column: Column, sheet: Sheet) -> Column | None:
    if pa.types.is_float64(column.type):
        return column
    with suppress(pa.ArrowInvalid):
        # Through text, a float32 gains no digits of noise.
        if has_fractions(column) or not (sheet.favours_decimal_comma or sheet.file.options.decimal):
            return trimmed(column).cast(pa.float64())
    return None


def _bare(column: Column) -> Column:
    text = pc.replace_substring_regex(pc.utf8_normalize(trimmed(column), "NFKC"), DECORATION, "")
    for letter, power in (("K", 3), ("M", 6), ("B", 9)):
        text = pc.replace_substring(text, letter, f"e{power}")
    return pc.replace_substring_regex(text, r"^\((.*)\)$|^\x{2212}(.*)$", r"-\1\2")


def _parse(text: Column, has_comma: Column) -> Column:
    point = pc.replace_substring(pc.if_else(matches(text, POINT), text, NO_TEXT), ",", "")
    if pc.any(has_comma).as_py():
        comma = pc.replace_substring(pc.if_else(matches(text, COMMA), text, NO_TEXT), ".", "")
        point = pc.if_else(has_comma, pc.replace_substring(comma, ",", "."), point)
    return point.cast(pa.float64())


def _has_decimal_comma(sheet: Sheet, texts: list[Column]) -> Column:
    if sheet.file.options.decimal or not texts:
        return pa.repeat(sheet.file.options.decimal == "comma", len(sheet))
    is_sound = sheet.origin["problem"].is_null()
    forms = [[pc.and_(matches(text, form), is_sound) for form in (POINT, COMMA)] for text in texts]
    # Unless the file has semicolons, 1.234 is a decimal whatever the rows after it say.
    doubtful = "[.,]" if sheet.favours_decimal_comma else ","
    commas = [pc.and_not(comma, point) for point, comma in forms]
    doubts = [
        pc.and_(pc.and_(*pair), matches(text, doubtful))
        for pair, text in zip(forms, texts, strict=True)
    ]
    points = [
        pc.and_not(pc.and_(point, matches(text, "[.,]")), doubt)
        for (point, _), text, doubt in zip(forms, texts, doubts, strict=True)
    ]
    has_comma, has_point = (sheet.in_same_file(reduce(pc.or_, masks)) for masks in (commas, points))
    for text, comma, doubt in zip(texts, commas, doubts, strict=True):
        is_open = pc.or_(pc.and_(comma, has_point), pc.and_not(doubt, pc.or_(has_comma, has_point)))
        if (row := first_true(is_open)) is not None:
            cause = f"the mark in {text[row]} could set off decimals or thousands."
            raise sheet.question(row, cause, "decimal: point", "decimal: comma")
    return has_comma
