"""`mmarp report`."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from mmarp.cli.terminal import DATE_FORMATS, say
from mmarp.home import mmarp_home


def report(
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="Default: report/index.html under $MMARP_HOME."),
    ] = None,
    symbol: Annotated[str | None, typer.Option(help="The asset whose curves it opens on.")] = None,
    date: Annotated[
        datetime | None, typer.Option(formats=DATE_FORMATS, help="The trading day it opens on.")
    ] = None,
) -> None:
    """Write the last build's results as one offline HTML page."""
    from mmarp.report import write_report

    say(str(write_report(mmarp_home(), output, symbol, date.date() if date else None)))
