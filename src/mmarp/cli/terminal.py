"""What the commands print, with users' text kept as text."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

import typer

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

DATE_FORMATS = ["%Y-%m-%d"]

# Control characters can move the cursor, and direction marks can reorder a line.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def say(text: str = "") -> None:
    typer.echo(printable(text))


def note(text: str) -> None:
    """To stderr, so that it stays out of piped results."""
    typer.echo(printable(text), err=True)


def say_table(header: Sequence[str], rows: Sequence[Sequence[str]], alignment: str) -> None:
    """`alignment` has a < or a > for each column."""
    lines = [[printable(cell) for cell in line] for line in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = zip(line, alignment, widths, strict=True)
        say("  ".join(f"{cell:{side}{width}}" for cell, side, width in cells).rstrip())


def note_if_fictional(connection: DuckDBPyConnection) -> None:
    if connection.sql("select 1 from dataset where is_fictional").fetchall():
        note("The dataset is fictional: its results say nothing of real markets.")
