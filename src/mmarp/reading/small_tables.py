"""The tables that users type by hand. Here a bad line is an error, as none can be spared."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import pyarrow as pa

from mmarp.reading.arrays import Column, trimmed
from mmarp.reading.data_file import DataFile
from mmarp.reading.formats import read_sheets
from mmarp.reading.numbers import MISSING
from mmarp.reading.sheet import LEFT_OUT, TOO_FEW_CELLS, Sheet
from mmarp.reading.symbols import clean_symbols
from mmarp.reading.vocabulary import Vocabulary

BLANK = re.compile(MISSING)
Row = dict[str, Any]
Parser = Callable[[Sheet, Column], Column]


def read_rows(
    file: DataFile,
    vocabulary: Vocabulary,
    required: Sequence[str],
    parsers: dict[str, Parser],
) -> Iterator[Row]:
    """Each row's fields, None where empty, with its source_file and source_line."""
    with read_sheets([file], vocabulary) as stream:
        sheets = list(stream)
    for sheet in sheets:
        found = {name: next(iter(some.values())) for name, some in sheet.fields(vocabulary).items()}
        sheet.require({name: name in found for name in required})
        names = (*vocabulary.aliases, *parsers)
        cells = {name: trimmed(found.get(name, pa.nulls(len(sheet)))) for name in names}
        cells["symbol"] = clean_symbols(cells["symbol"], file, vocabulary)
        parsed = {name: parse(sheet, cells[name]).to_pylist() for name, parse in parsers.items()}
        for index, row in enumerate(pa.table(cells).to_pylist()):
            line, problem = sheet.line(index), sheet.origin["problem"][index].as_py()
            if (row["symbol"] or "").startswith("#") or problem == LEFT_OUT:
                continue
            if problem not in (None, TOO_FEW_CELLS):
                raise file.error(f"{problem}. Put quotes around a cell that holds a comma.", line)
            if empty := [name for name in required if row[name] is None]:
                raise file.error(f"it has no {empty[0]}. Fill it in, or delete the line.", line)
            for name, values in parsed.items():
                is_blank = name not in required and BLANK.fullmatch(row[name] or "")
                if values[index] is None and not is_blank:
                    raise file.error(f"{row[name]!r} cannot be read as a {name}.", line)
                row[name] = values[index]
            yield row | {"source_file": file.name, "source_line": line}


def require_unique(file: DataFile, rows: list[Row], *key: str) -> None:
    first_lines: dict[str, int] = {}
    for row in rows:
        label = " ".join(str(row[name]) for name in key if row[name] is not None)
        line = row["source_line"]
        if first_lines.setdefault(label, line) != line:
            raise file.error(f"{label} is already on line {first_lines[label]}. Keep one.", line)
