"""Excel workbooks."""

import re
import zipfile
from collections.abc import Iterator

import numpy as np
from python_calamine import CalamineError, CalamineWorkbook

from mmarp.errors import nearest
from mmarp.reading.data_file import DataFile
from mmarp.reading.grids import HEAD_ROWS, as_columns, check_width, find_header, without_blank_rows
from mmarp.reading.sheet import Sheet, origin_of
from mmarp.reading.vocabulary import Vocabulary, quoted


def read_workbook(file: DataFile, vocabulary: Vocabulary) -> Iterator[Sheet]:
    tabs = _read_tabs(file)
    if wanted := file.options.sheet:
        if wanted not in tabs:
            raise file.error(
                f"it lacks the sheet {wanted!r} of sources.yml. {nearest(wanted, tabs)}"
            )
        tabs = {wanted: tabs[wanted]}
    headers = {name: find_header(rows[:HEAD_ROWS], file, vocabulary) for name, rows in tabs.items()}
    tables = [name for name, header in headers.items() if header.known_names] or list(tabs)
    if len(tables) > 1:
        answers = [f"sheet: {quoted(name)}" for name in tables]
        raise file.question("several sheets could hold the data.", *answers)
    for name in tables:
        rows, header = tabs[name], headers[name]
        origin = origin_of(file, np.arange(len(rows)) + 1)
        titles = [["Ticker", name]] * (name in vocabulary.symbols) + header.titles
        sheet = Sheet(file, header.names, as_columns(rows, len(header.names)), origin, titles)
        yield without_blank_rows(sheet.after(header.first_data_row))


def _read_tabs(file: DataFile) -> dict[str, list[list[str]]]:
    if file.suffix == ".xlsx":
        with file.open_bytes() as stream, zipfile.ZipFile(stream) as archive:
            file.check_size(sum(member.file_size for member in archive.infolist()))
    try:
        with file.open_bytes() as stream, CalamineWorkbook.from_filelike(stream) as book:
            tabs = {}
            for name in book.sheet_names:
                tab = book.get_sheet_by_name(name, load_merged_cells=False)
                check_width(file, tab.total_width, tab.total_height)
                tabs[name] = tab.to_python(skip_empty_area=False)
    except CalamineError as error:
        raise ValueError(error) from error
    return {name: [list(map(_text, row)) for row in rows] for name, rows in tabs.items() if rows}


def _text(cell: object) -> str:
    if not isinstance(cell, float):
        return str(cell)
    # Excel holds the ticker 7203 as a float. And 1.1250, unlike 1.125, cannot mean thousands.
    return re.sub(r"\.\d{3}$", r"\g<0>0", str(cell).removesuffix(".0"))
