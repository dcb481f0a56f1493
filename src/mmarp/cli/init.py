"""`mmarp init` and `mmarp link`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from mmarp.cli.terminal import say


def init(
    folder: Annotated[Path, typer.Argument(help="Where to put it. It is created if need be.")],
) -> None:
    """Start a dbt project of your own, with the demo in it.

    Its experiments and prompts are yours, and its models those of the installed version. No file
    is ever overwritten.
    """
    from mmarp.starter import start_project

    start_project(folder.expanduser())
    say(f"Started a project in {folder}. Next:\n")
    say(f"  cd {shlex.quote(str(folder))}\n  dbt build --quiet")


def link() -> None:
    """Point a project from `mmarp init` at the installed version's models.

    Run it after cloning the project or changing its Python environment.
    """
    from mmarp.starter import link_models

    link_models(Path.cwd())
    say("This project now builds with the installed version's models.")
