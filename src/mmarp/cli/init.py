"""`mmarp init`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from mmarp.cli.terminal import say
from mmarp.project import start_project


def init(
    folder: Annotated[Path, typer.Argument(help="Where to put it. It is created if need be.")],
) -> None:
    """Start a dbt project of your own, with the demo in it.

    No file is ever overwritten.
    """
    start_project(folder.expanduser())
    say(f"Started a project in {folder}. Next:\n\n  cd {shlex.quote(str(folder))}\n  dbt build")
