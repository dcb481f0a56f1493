"""`mmarp fetch`."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from mmarp.errors import MmarpError

ALIASES_SEED = "seeds/column_aliases.csv"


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
        typer.Option(formats=["%Y-%m-%d"], help="First day for a new asset. Default: a year ago."),
    ] = None,
    news: Annotated[bool, typer.Option(help="Also fetch Yahoo's latest headlines.")] = True,
    sn2: Annotated[
        bool, typer.Option("--sn2", help="Fetch the paper's prices and tweets instead (needs git).")
    ] = False,
    sn2_repository: Annotated[
        str | None, typer.Option(help="A mirror or local clone of the SN2 repository.")
    ] = None,
) -> None:
    """Fill or extend a dataset folder with prices and news. A failed fetch changes nothing."""
    import pyarrow.csv

    from mmarp.fetching import fetch_latest, fetch_sn2

    if folder.is_file():
        raise MmarpError(f"{folder} is a file. Give a folder first, as in: mmarp fetch data AAPL")
    aliases = pyarrow.csv.read_csv(_aliases_seed())
    if sn2 or sn2_repository:
        if rss or start:
            raise MmarpError("--sn2 copies a fixed dataset, so it takes neither --rss nor --start.")
        fetch_sn2(folder, aliases, symbols or (), repository=sn2_repository, report=typer.echo)
    else:
        first_day = start.date() if start else None
        fetch_latest(
            folder,
            aliases,
            symbols or (),
            rss or (),
            start=first_day,
            with_news=news,
            report=typer.echo,
        )
    typer.echo(f"{folder} is up to date. Build it with dbt, with the var data_dir set to it.")


def _aliases_seed() -> Path:
    """The user's own seed, else the one in the installed package or in its checkout."""
    package = Path(__file__).parents[1]
    for project in (Path.cwd(), *package.iterdir(), package.parents[1]):
        if (project / ALIASES_SEED).is_file():
            return project / ALIASES_SEED
    raise MmarpError(f"{ALIASES_SEED} is missing. Run this command in your project's folder.")
