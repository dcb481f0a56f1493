"""`mmarp fetch`."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from mmarp.cli.terminal import DATE_FORMATS, say
from mmarp.errors import MmarpError
from mmarp.project import aliases_of, nearest_project


def fetch(
    folder: Annotated[Path, typer.Argument(help="The dataset folder. It is created if need be.")],
    symbols: Annotated[
        list[str] | None,
        typer.Argument(help="Yahoo tickers, such as AAPL or EURUSD=X. Default: the folder's."),
    ] = None,
    rss: Annotated[
        list[str] | None,
        typer.Option(help="Add a feed: URL for general news, or SYMBOL=URL. Can be repeated."),
    ] = None,
    start: Annotated[
        datetime | None,
        typer.Option(formats=DATE_FORMATS, help="First day for a new asset. Default: a year ago."),
    ] = None,
    news: Annotated[bool, typer.Option(help="Also fetch Yahoo's latest headlines.")] = True,
    sn2: Annotated[
        bool, typer.Option("--sn2", help="Fetch the paper's prices and tweets instead (needs git).")
    ] = False,
    sn2_repository: Annotated[
        str | None, typer.Option(help="A mirror or local clone of the SN2 repository.")
    ] = None,
) -> None:
    """Fill or extend a dataset folder with prices and news.

    What each source gives is kept. If any fails, it is named and the exit code is not 0.
    """
    from mmarp.fetching import fetch_latest, fetch_sn2

    if folder.is_file():
        raise MmarpError(f"{folder} is a file. Give a folder first, as in: mmarp fetch data AAPL")
    aliases = aliases_of(nearest_project())
    if sn2 or sn2_repository:
        if rss or start:
            raise MmarpError("--sn2 copies a fixed dataset, so it takes neither --rss nor --start.")
        fetch_sn2(folder, aliases, symbols or (), repository=sn2_repository, report=say)
    else:
        first_day = start.date() if start else None
        fetch_latest(
            folder,
            aliases,
            symbols or (),
            rss or (),
            start=first_day,
            with_news=news,
            report=say,
        )
    say(f"{folder} is up to date. Build it with dbt, with the var data_dir set to it.")
