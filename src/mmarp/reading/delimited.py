"""CSV and its relatives, keeping every row's line number."""

import csv
import io
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from mmarp.reading.arrays import constant, first_true, matches
from mmarp.reading.folder import DataFile
from mmarp.reading.grids import HEAD_ROWS, Header, as_columns, find_header, without_blank_rows
from mmarp.reading.sheet import TOO_FEW_CELLS, TOO_MANY_CELLS, Sheet, origin_of
from mmarp.reading.vocabulary import Vocabulary

DELIMITERS = ",;\t|"
BLOCK_BYTES = 16 << 20
PART_ROWS = 500_000
# A line inside a cell that begins like a row of its own.
SWALLOWED_ROW = r"\n([\w.-]{{0,12}}[{0}])?\d{{1,4}}[-/.]\d\d?[-/.]\d{{2,4}}[\dTZ:+. -]*[{0}]\S"


def read_delimited(file: DataFile, vocabulary: Vocabulary) -> Iterator[Sheet]:
    with file.open_text() as stream:
        head = "".join(islice(stream, HEAD_ROWS))
        # Arrow reports a wrong encoding as just another parse error.
        while stream.read(BLOCK_BYTES):
            pass
    if not head.strip():
        return
    headers = {mark: find_header(_split(head, mark), file, vocabulary) for mark in DELIMITERS}
    delimiter = max(headers, key=lambda mark: (headers[mark].known_names, len(headers[mark].names)))
    header = headers[delimiter]
    next_line, rows_to_skip = 1, header.first_data_row
    for part in _in_parts(_read_rows(file, delimiter, header)):
        *columns, problems = part.columns
        heights = 1 + sum(pc.count_substring(column, "\n").to_numpy() for column in columns)
        lines = pa.array(next_line + np.cumsum(heights) - heights)
        origin = origin_of(file, lines, problems)
        sheet = Sheet(file, header.names, columns, origin, header.titles, delimiter == ";")
        if np.max(heights) > 1:
            unified = [pc.replace_substring(column, "\r\n", "\n") for column in columns]
            sheet = replace(sheet, columns=unified)
            _check_quotes(sheet, delimiter)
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
    pieces, start = [], 0
    for index, position in enumerate(ragged):
        pieces += [table.slice(start, position - index - start), mended.slice(index, 1)]
        start = position - index
    return pa.concat_tables([*pieces, table.slice(start)]).to_batches()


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


def _misfit(row: list[str], names: list[str]) -> str | None:
    if "".join(row[len(names) :]).strip():
        return TOO_MANY_CELLS
    return TOO_FEW_CELLS if any(names[len(row) :]) and "".join(row).strip() else None


def _check_quotes(sheet: Sheet, delimiter: str) -> None:
    for column in sheet.columns:
        row = first_true(matches(column, SWALLOWED_ROW.format(delimiter)))
        if row is not None:
            raise sheet.file.error(
                'a quote (") opens a cell and is not closed, so the cell swallows the next rows. '
                "Close or delete the quote.",
                sheet.line(row),
            )
