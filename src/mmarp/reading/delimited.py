"""CSV and its relatives, keeping every row's line number."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from mmarp.reading.arrays import Column, constant, matches
from mmarp.reading.folder import DataFile
from mmarp.reading.grids import HEAD_ROWS, Header, as_columns, find_header, without_blank_rows
from mmarp.reading.sheet import PART_ROWS, TOO_FEW_CELLS, TOO_MANY_CELLS, Sheet, origin_of
from mmarp.reading.vocabulary import Vocabulary

DELIMITERS = ",;\t|"
BLOCK_BYTES = 16 << 20
# Where a date stands by a delimiter in a cell of several lines, those lines may be rows.
DATE = r"(\d[-/.]\d\d?[-/.]\d|\d{8}|\b(19|20)\d\d\b)"


def read_delimited(file: DataFile, vocabulary: Vocabulary) -> Iterator[Sheet]:
    with file.open_text() as stream:
        head = "".join(islice(stream, HEAD_ROWS))
        # Arrow reports a wrong encoding as just another parse error.
        while stream.read(BLOCK_BYTES):
            pass
    headers = {mark: find_header(_split(head, mark), file, vocabulary) for mark in DELIMITERS}
    delimiter = max(headers, key=lambda mark: (headers[mark].known_names, len(headers[mark].names)))
    header = headers[delimiter]
    is_spaced = re.search(f'[{delimiter}] +"?{re.escape(header.names[-1])}"?$', head, re.MULTILINE)
    next_line, rows_to_skip, is_checked = 1, header.first_data_row, False
    for part in _in_parts(_read_rows(file, delimiter, header)):
        *columns, problems = part.columns
        heights = 1 + sum(pc.count_substring(column, "\n").to_numpy() for column in columns)
        lines = pa.array(next_line + np.cumsum(heights) - heights)
        origin = origin_of(file, lines, problems)
        sheet = Sheet(file, header.names, columns, origin, header.titles, delimiter == ";")
        if np.max(heights) > 1:
            unified = [pc.replace_substring(column, "\r\n", "\n") for column in columns]
            sheet = replace(sheet, columns=unified)
            row_like = rf"\n.*{DATE}.*[{delimiter}]|[{delimiter}]\S*{DATE}.*\n"
            if not is_checked and any(
                pc.any(matches(cells, row_like)).as_py() for cells in columns
            ):
                _check_quotes(file, delimiter)
                is_checked = True
        if is_spaced:
            sheet = replace(sheet, columns=[_unspaced(column) for column in sheet.columns])
        yield without_blank_rows(sheet.after(rows_to_skip))
        next_line, rows_to_skip = next_line + int(np.sum(heights)), 0


def _read_rows(file: DataFile, delimiter: str, header: Header) -> list[pa.RecordBatch]:
    """Every row of the file, cut or padded to the header's width, then a column of problems."""
    names = [str(index) for index in range(len(header.names))]
    ragged: dict[int, str] = {}

    def set_aside(row: pyarrow.csv.InvalidRow) -> str:
        ragged[row.number - 1] = row.text
        return "skip"

    # Arrow numbers the ragged rows only when it reads on one thread.
    reading = pyarrow.csv.ReadOptions(
        column_names=names,
        use_threads=False,
        block_size=BLOCK_BYTES,
        encoding=file.options.encoding,
    )
    parsing = pyarrow.csv.ParseOptions(
        delimiter=delimiter,
        newlines_in_values=True,
        ignore_empty_lines=False,
        invalid_row_handler=set_aside,
    )
    converting = pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()))
    with pa.input_stream(file.path, "gzip" if file.is_gzip else None) as stream:
        table = pyarrow.csv.read_csv(stream, reading, parsing, converting)
    table = table.append_column("problem", constant(None, len(table)))
    if not ragged:
        return table.to_batches()
    rows = [_split(text, delimiter)[0] for text in ragged.values()]
    problems = pa.array([_misfit(row, header.names) for row in rows], pa.string())
    for row in rows:
        # Surplus cells are dropped, but the lines that they span still count.
        row[0] += "\n" * "".join(row[len(names) :]).count("\n")
    mended = pa.table([*as_columns(rows, len(names)), problems], schema=table.schema)
    sound_rows_before = np.array(list(ragged)) - np.arange(len(ragged))
    batches = table.to_batches()
    del table
    return list(_interleaved(batches, mended, sound_rows_before))


def _interleaved(
    batches: list[pa.RecordBatch], mended: pa.Table, places: np.ndarray
) -> Iterator[pa.RecordBatch]:
    """Puts each mended row back before the sound row whose number is its place."""
    start = used = 0
    while batches:
        batch = batches.pop(0)
        end = int(np.searchsorted(places, start + len(batch)))
        order = np.insert(
            np.arange(len(batch)), places[used:end] - start, len(batch) + np.arange(end - used)
        )
        both = pa.concat_tables([pa.table(batch), mended[used:end]])
        yield from both.take(order).to_batches()
        start, used = start + len(batch), end
    yield from mended[used:].to_batches()


def _in_parts(batches: list[pa.RecordBatch]) -> Iterator[pa.Table]:
    """Empties the list as it goes, so that a large file is never held twice."""
    batches.reverse()
    while batches:
        part, rows = [], 0
        while batches and rows < PART_ROWS:
            part.append(batches.pop())
            rows += len(part[-1])
        yield pa.Table.from_batches(part).combine_chunks()


def _split(text: str, delimiter: str) -> list[list[str]]:
    csv.field_size_limit(BLOCK_BYTES)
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
            cause = 'a quote (") opens a cell but does not end it. Close or delete the quote.'
            raise file.error(cause, line) from None
