"""The `mmarp` command. Each command imports its libraries when it runs, so help is instant."""

import signal
import sys
import threading
from typing import Annotated

import typer

from mmarp.cli.fetch import fetch
from mmarp.cli.init import init, link
from mmarp.cli.preflight import check, plan
from mmarp.cli.queries import export, sql
from mmarp.cli.report import report
from mmarp.cli.terminal import note
from mmarp.cli.whatif import explain, whatif
from mmarp.errors import MmarpError

INTERRUPTED = 130
_TRACEBACK = "\n\nAt:\n"

app = typer.Typer(
    add_completion=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (init, link, fetch, plan, check, report, sql, export, whatif, explain):
    app.command()(command)


def _print_version(is_wanted: bool) -> None:
    if is_wanted:
        from importlib.metadata import version

        typer.echo(f"mmarp {version('mmarp')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Forecast markets with a language model.

    `dbt build` makes the forecasts, under $MMARP_HOME (default: warehouse/). These commands do
    what comes before and after it.
    """


def main() -> None:
    interrupted = threading.Event()

    def interrupt(*_: object) -> None:
        interrupted.set()
        raise KeyboardInterrupt

    signal.signal(signal.SIGINT, interrupt)
    try:
        app(prog_name="mmarp")
    except Exception as error:
        # DuckDB turns Ctrl-C into an error of its own.
        if interrupted.is_set():
            sys.exit(INTERRUPTED)
        import duckdb

        if not isinstance(error, MmarpError | OSError | UnicodeError | duckdb.Error):
            raise
        # An error inside a scoring function comes wrapped in DuckDB's words and a traceback.
        note(f"Error: {str(error).split('MmarpError: ')[-1].split(_TRACEBACK)[0]}")
        sys.exit(1)
