"""Prints a query's rows to fit the terminal, and leaves no column out."""

import shutil
import sys
from typing import TYPE_CHECKING

from mmarp.cli.terminal import printable, say, say_table

if TYPE_CHECKING:
    from duckdb import DuckDBPyRelation

_GAP = 2
_FLOATS = ("float", "double")
_NUMBERS = (*_FLOATS, "decimal", "tinyint", "smallint", "integer", "bigint", "hugeint")


def say_rows(rows: DuckDBPyRelation, most: int) -> None:
    """Columns that do not fit follow in further blocks, each led by the row's number."""
    width = shutil.get_terminal_size((120, 0)).columns
    found = rows.limit(most + 1).project("columns(*)::varchar").fetchall()
    numbers = ["", *(str(number) for number in range(1, len(found[:most]) + 1))]
    room = width - len(numbers[-1]) - _GAP
    # What goes to a file or another program is not cut.
    longest = room if sys.stdout.isatty() else sys.maxsize
    blocks: list[list[tuple[list[str], str]]] = []
    used = width
    for place, (name, kind) in enumerate(zip(rows.columns, rows.types, strict=True)):
        cells = [name, *(_cell(row[place], kind.id) for row in found[:most])]
        cells = [_fitted(cell, longest) for cell in cells]
        needed = max(map(len, cells))
        if used + needed > room:
            blocks.append([])
            used = 0
        blocks[-1].append((cells, ">" if kind.id in _NUMBERS else "<"))
        used += needed + _GAP
    for place, block in enumerate(blocks):
        columns, sides = zip(*[(numbers, ">")] * (len(blocks) > 1), *block, strict=True)
        header, *lines = zip(*columns, strict=True)
        if place:
            say()
        say_table(header, lines, "".join(sides))
    if len(found) > most:
        say(f"\nThese are the first {most} rows. --max-rows shows more, and --format csv all.")


def _cell(text: str | None, kind: str) -> str:
    if text is None or kind not in _FLOATS:
        return "NULL" if text is None else text
    value = float(text)
    return f"{value:.4g}" if abs(value) < 1 else str(round(value, 4))


def _fitted(text: str, longest: int) -> str:
    line = printable(text).replace("\n", "\\n").replace("\t", "\\t")
    return line if len(line) <= longest else line[: longest - 1] + "…"
