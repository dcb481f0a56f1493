"""CSV and its relatives, keeping every row's line number."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from mmarp.reading.arrays import Column, constant, matches
from mmarp.reading.data_file import LONGEST_ROW, DataFile
from mmarp.reading.grids import (
    HEAD_ROWS,
    MOST_COLUMNS,
    as_columns,
    check_width,
    find_header,
    without_blank_rows,
)
from mmarp.reading.sheet import PART_ROWS, TOO_FEW_CELLS, TOO_MANY_CELLS, Sheet, origin_of
from mmarp.reading.vocabulary import Vocabulary

DELIMITERS = ",;\t|"
MOST_RAGGED_ROWS = 1_000_000
# Where a date stands by a delimiter in a cell of several lines, those lines may be rows.
DATE = r"(\d[-/.]\d\d?[-/.]\d|\d{8}|\b(19|20)\d\d\b)"
DATED_LINE = re.compile(r".*(\d{8}|\w[-/. ]\w+[-/., ]+\d\d)")


def joinable_header(file: DataFile, vocabulary: Vocabulary) -> str | None:
    """The first line, if it is a header with data straight below and no quote is left open."""
    header, _, body = (file.text or "").partition("\n")
    names = re.split(f"[{DELIMITERS}]", header, maxsplit=MOST_COLUMNS)
    is_header = any(vocabulary.field_of(name, file) == vocabulary.dated_by for name in names)
    return (
        header if is_header and DATED_LINE.match(body[:500]) and body.count('"') % 2 == 0 else None
    )


def read_delimited(file: DataFile, vocabulary: Vocabulary) -> Iterator[Sheet]:
    # To the end, as Arrow reports a wrong encoding as just another parse error, and has no limits.
    blocks = file.blocks()
    head = "\n".join(next(blocks).split("\n", HEAD_ROWS)[:HEAD_ROWS])
    for _ in blocks:
        pass
    headers = {mark: find_header(_split(head, mark), file, vocabulary) for mark in DELIMITERS}
    delimiter = max(headers, key=lambda mark: (headers[mark].known_names, len(headers[mark].names)))
    header = headers[delimiter]
    is_spaced = re.search(f'[{delimiter}] +"?{re.escape(header.names[-1])}"?$', head, re.MULTILINE)
    next_line, rows_to_skip, is_checked = 1, header.first_data_row, False
    rows = _read_rows(file, delimiter, header.names)
    while len(rows):
        # Slicing lets go of the blocks that are done, so that a large file is never held twice.
        (*columns, problems), rows = rows[:PART_ROWS].combine_chunks().columns, rows[PART_ROWS:]
        heights = 1 + sum(pc.count_substring(column, "\n").to_numpy() for column in columns)
        origin = origin_of(file, next_line + np.cumsum(heights) - heights, problems)
        if np.max(heights) > 1:
            row_like = rf"\n.*{DATE}.*[{delimiter}]|[{delimiter}]\S*{DATE}.*\n"
            if not is_checked and any(pc.any(matches(one, row_like)).as_py() for one in columns):
                _check_quotes(file, delimiter)
                is_checked = True
            columns = [pc.replace_substring(column, "\r\n", "\n") for column in columns]
        if is_spaced:
            columns = [_unspaced(column) for column in columns]
        sheet = Sheet(file, header.names, columns, origin, header.titles, delimiter == ";")
        yield without_blank_rows(sheet.after(rows_to_skip))
        next_line, rows_to_skip = next_line + int(np.sum(heights)), 0


def _read_rows(file: DataFile, delimiter: str, header: list[str]) -> pa.Table:
    """Every row of the file, cut or padded to the header's width, then a column of problems."""
    names = [str(index) for index in range(len(header))]
    ragged: dict[int, str] = {}

    def set_aside(row: pyarrow.csv.InvalidRow) -> str:
        ragged[row.number - 1] = row.text
        return "skip" if len(ragged) <= MOST_RAGGED_ROWS else "error"

    # Arrow numbers the ragged rows only when it reads on one thread.
    reading = pyarrow.csv.ReadOptions(
        column_names=names,
        use_threads=False,
        block_size=LONGEST_ROW,
        encoding=file.options.encoding if file.text is None else "utf-8",
    )
    parsing = pyarrow.csv.ParseOptions(
        delimiter=delimiter,
        newlines_in_values=True,
        ignore_empty_lines=False,
        invalid_row_handler=set_aside,
    )
    converting = pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()))
    with file.open_bytes() if file.text is None else pa.BufferReader(file.text.encode()) as stream:
        table = pyarrow.csv.read_csv(stream, reading, parsing, converting)
    table = table.append_column("problem", constant(None, len(table)))
    if not ragged:
        return table
    check_width(file, len(names), len(ragged))
    rows = [_split(text, delimiter)[0] for text in ragged.values()]
    problems = pa.array([_misfit(row, header) for row in rows], pa.string())
    for row in rows:
        # Surplus cells are dropped, but the lines that they span still count.
        row[0] += "\n" * "".join(row[len(names) :]).count("\n")
    mended = pa.table([*as_columns(rows, len(names)), problems], schema=table.schema)
    places = np.arange(len(rows))
    order = np.insert(np.arange(len(table)), np.array(list(ragged)) - places, len(table) + places)
    whole = pa.concat_tables([table, mended])
    return whole.cast(pa.schema((name, pa.large_string()) for name in whole.column_names)).take(
        order
    )


def _split(text: str, delimiter: str) -> list[list[str]]:
    csv.field_size_limit(2 * LONGEST_ROW)
    return list(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True))


def _unspaced(column: Column) -> Column:
    """A space after the delimiter hides a cell's quotes from Arrow."""
    bare = pc.replace_substring_regex(column, r'(?s)^ +(?:"(.*)"|(.*))$', r"\1\2")
    return pc.if_else(matches(column, '^ +"'), pc.replace_substring(bare, '""', '"'), bare)


def _misfit(row: list[str], names: list[str]) -> str | None:
    if "".join(row[len(names) :]).strip():
        return TOO_MANY_CELLS
    return TOO_FEW_CELLS if any(names[len(row) :]) and "".join(row).strip() else None


def _check_quotes(file: DataFile, delimiter: str) -> None:
    """Arrow lets a stray quote swallow rows. This slower parser does not."""
    with file.open_text() as stream:
        rows = csv.reader(stream, delimiter=delimiter, skipinitialspace=True, strict=True)
        line = 1
        try:
            for _ in rows:
                line = rows.line_num + 1
        except csv.Error:
            [(name, line)] = [place.values() for place in file.origin(np.array([line])).to_pylist()]
            cause = 'a quote (") opens a cell but does not end it. Close or delete the quote.'
            raise replace(file, name=name).error(cause, line) from None
