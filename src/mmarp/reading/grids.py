"""What delimited files and workbooks share: a header somewhere below the titles."""

from dataclasses import dataclass
from functools import reduce

import pyarrow as pa
import pyarrow.compute as pc

from mmarp.reading.arrays import Column, matches
from mmarp.reading.data_file import DataFile
from mmarp.reading.sheet import Sheet
from mmarp.reading.vocabulary import Vocabulary

HEAD_ROWS = 60
MOST_COLUMNS, MOST_PADDED_CELLS = 20_000, 20_000_000


@dataclass(frozen=True)
class Header:
    names: list[str]
    titles: list[list[str]]
    first_data_row: int
    known_names: int


def find_header(head: list[list[str]], file: DataFile, vocabulary: Vocabulary) -> Header:
    """The first of the rows with the most known names, or else with the most cells."""
    if names := file.options.header:
        fitting = sum(len(row) == len(names) for row in head)
        return Header(names, [], 0, fitting)
    check_width(file, max(map(len, head), default=0))
    known = []
    for row in head:
        filled = [cell for cell in row if cell.strip()]
        is_title = len(filled) == 1 and (len(row) != 2 or bool(row[0]))
        known.append(0 if is_title else _known_names(filled, file, vocabulary))
    scores = known if any(known) else [sum(bool(cell.strip()) for cell in row) for row in head]
    index = scores.index(max(scores))
    names = [cell.strip() for cell in head[index]]
    titles = [[cell.strip() for cell in row] for row in head[:index] if "".join(row).strip()]
    return Header(names, titles, index + 1, known[index])


def check_width(file: DataFile, columns: int, rows: int = 1) -> None:
    """`rows` are those that are padded to that width, at a cost that the file's size hides."""
    if columns > MOST_COLUMNS or columns * rows > MOST_PADDED_CELLS:
        raise file.past_limit("it has more than 20,000 columns, or 20 million cells to fill in")


def without_blank_rows(sheet: Sheet) -> Sheet:
    """Drops empty rows, and the repeated headers of files that were joined end to end."""
    is_blank = [pc.invert(matches(column, r"\S")) for column in sheet.columns]
    is_header = [pc.equal(*pair) for pair in zip(sheet.columns, sheet.names, strict=True)]
    is_sound = sheet.origin["problem"].is_null()
    return sheet.where(pc.invert(pc.or_(_all([*is_blank, is_sound]), _all(is_header))))


def as_columns(rows: list[list[str]], width: int) -> list[Column]:
    return [
        pa.array([row[index] if index < len(row) else "" for row in rows], pa.string())
        for index in range(width)
    ]


def _known_names(cells: list[str], file: DataFile, vocabulary: Vocabulary) -> int:
    # A number or a date marks a row of data, whatever words stand beside it.
    if any(cell.strip()[0].isdigit() and _is_value(cell, vocabulary) for cell in cells):
        return 0
    # Rows of tickers may stand beside the header. A field's name outweighs them, and the date's
    # outweighs the word Ticker.
    weights = {None: 0, vocabulary.dated_by: 2 * MOST_COLUMNS}
    return sum(
        vocabulary.heads_prices(cell) or weights.get(vocabulary.field_of(cell, file), MOST_COLUMNS)
        for cell in set(cells)
    )


def _is_value(cell: str, vocabulary: Vocabulary) -> bool:
    return sum(map(str.isdigit, cell)) > 6 and not vocabulary.heads_prices(cell)


def _all(masks: list[Column]) -> Column:
    return reduce(pc.and_, masks)
