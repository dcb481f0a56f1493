"""`mmarp sql` and `mmarp export`."""

import re
import sys
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

import mmarp
from mmarp.cli.rows import say_rows
from mmarp.cli.terminal import note, note_if_fictional, printable, say
from mmarp.errors import MmarpError
from mmarp.home import mmarp_home
from mmarp.project import nearest_file

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection, DuckDBPyRelation

_REF = re.compile(r"""\{\{\s*ref\(\s*(?:['"]mmarp['"],\s*)?['"](\w+)['"]\s*\)\s*\}\}""")
_SCORING_FUNCTION = re.compile("option_probability|option_log_probabilities", re.IGNORECASE)
_SOURCES = "A query, a table's name, a .sql file, or - for stdin"


def sql(
    source: Annotated[str, typer.Argument(help=f"{_SOURCES}.")] = "-",
    output_format: Annotated[
        Literal["table", "csv", "json"], typer.Option("--format", help="How to print the rows.")
    ] = "table",
    max_rows: Annotated[
        int, typer.Option(min=1, help="Rows that a table shows. CSV and JSON hold all.")
    ] = 40,
) -> None:
    """Query the published database.

    It is opened read-only. A file may use dbt's ref(), as those in analyses/ do. The functions
    option_probability and option_log_probabilities score prompts of your own.
    """
    connection, rows = _run(source)
    if output_format == "table":
        say_rows(rows, max_rows)
    else:
        _print_as_file(connection, rows, output_format)
    note_if_fictional(connection)


def export(
    source: Annotated[str, typer.Argument(help=f"{_SOURCES}; or the word alphalens.")],
    output: Annotated[
        Path, typer.Argument(help="A .parquet, .csv or .json file; for alphalens, a folder.")
    ],
    experiment: Annotated[
        str | None, typer.Option(help="For alphalens. Default: forecast, if it was built.")
    ] = None,
    method: Annotated[
        str | None, typer.Option(help="For alphalens: a baseline in place of mmarp.")
    ] = None,
) -> None:
    """Write a table or a query to a file, or a factor for alphalens.

    The file is replaced whole or not at all. In CSV, a text that a spreadsheet would run as a
    formula gains a leading apostrophe.
    """
    if source == "alphalens":
        from mmarp.analyst import open_published
        from mmarp.exporting.alphalens import write_factor

        connection = open_published(mmarp_home())
        written = write_factor(connection, output, experiment, method or "mmarp")
    elif experiment or method:
        raise MmarpError("--experiment and --method are for alphalens. Filter in the query.")
    else:
        from mmarp.exporting.tables import write_rows

        connection, rows = _run(source)
        write_rows(connection, rows, output)
        written = [output]
    for path in written:
        say(str(path))
    note_if_fictional(connection)


def _query_text(source: str) -> str:
    if source == "-":
        if sys.stdin.isatty():
            note("Type a query, then Ctrl-D.")
        return _REF.sub(r"\1", sys.stdin.read())
    if source.lower().endswith(".sql"):
        path = Path(source)
        if path.parent.name == "analyses":
            path = nearest_file(Path(), source)
        return _REF.sub(r"\1", path.read_text(encoding="utf-8-sig"))
    return f"from {source}" if source.isidentifier() else source


def _run(source: str) -> tuple[DuckDBPyConnection, DuckDBPyRelation]:
    from mmarp.analyst import open_published

    query = _query_text(source)
    # Registering the functions imports pandas, which takes longer than most queries.
    is_scoring = _SCORING_FUNCTION.search(query)
    connection = mmarp.connect() if is_scoring else open_published(mmarp_home())
    connection.execute("set enable_progress_bar = false")
    rows = connection.sql(query)
    if rows is None:
        raise MmarpError("There is no query here that gives rows. End with a select.")
    return connection, rows


def _print_as_file(connection: DuckDBPyConnection, rows: DuckDBPyRelation, suffix: str) -> None:
    from mmarp.exporting.tables import write_rows

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"rows.{suffix}")
        write_rows(connection, rows, path)
        with path.open(encoding="utf-8", newline="") as lines:
            sys.stdout.writelines(map(printable, lines) if sys.stdout.isatty() else lines)
        sys.stdout.flush()
