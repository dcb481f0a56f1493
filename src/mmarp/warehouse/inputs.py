"""Finds what the vars say to read: a folder, a DuckDB file, tables of the project, or the demo."""

import re
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any

import pyarrow as pa
from dbt.flags import get_flags
from duckdb import DuckDBPyRelation

from mmarp.errors import MmarpError
from mmarp.project import aliases_of, dataset_folder
from mmarp.reading import Table, read_table

Settings = dict[str, str]


def read_input(dbt: Any, kind: str, settings: Settings, seed: DuckDBPyRelation) -> pa.Table:
    """`settings` is the model's meta, and `seed` the package's column_aliases."""
    aliases = seed.to_arrow_table()
    if len(aliases):
        aliases = aliases_of(Path(get_flags().PROJECT_DIR), aliases)
    parts = ["assets", *(["news", "tweets"] if kind == "texts" else [kind])]
    given = {part: settings.get(f"{part}_table") for part in parts}
    tables = {part: _table(dbt, call, settings["project"]) for part, call in given.items() if call}
    try:
        _check_version(settings["version"])
        assets = read_table("assets", _folder(settings), aliases, tables)
    except MmarpError:
        if kind == "assets":
            raise
        # raw_assets reports it, once, and all that follows is skipped.
        return read_table(kind, None, aliases.slice(0, 0))
    return assets if kind == "assets" else read_table(kind, _folder(settings), aliases, tables)


def describe_dataset(settings: Settings) -> pa.Table:
    folder = _folder(settings)
    name = settings["dataset_name"] or (None if folder else settings["project"])
    return pa.table(
        {
            "data_dir": pa.array([folder and str(folder.resolve())], pa.string()),
            "dataset_name": pa.array([name], pa.string()),
            "is_fictional": [folder is not None and (folder / "FICTIONAL").exists()],
            "built_at": [datetime.now(UTC).replace(tzinfo=None)],
        }
    )


def _folder(settings: Settings) -> Path | None:
    """The demo never fills in for what a user's tables lack."""
    has_tables = any(value for name, value in settings.items() if name.endswith("_table"))
    return None if has_tables and not settings["data_dir"] else dataset_folder(settings["data_dir"])


def _table(dbt: Any, call: str, project: str) -> Table:
    """The macro wait_for_tables has checked `call`, and told dbt of it."""
    names = re.findall(r"""['"]([^'"]+)['"]""", call)
    rows = dbt.source(*names) if call.startswith("source") else dbt.ref(*[project, *names][-2:])
    return Table(".".join(names), rows)


def _check_version(of_models: str) -> None:
    if version("mmarp") != of_models:
        raise MmarpError(
            f"The dbt models are those of mmarp {of_models}, but Python has {version('mmarp')}. "
            "Install the same version of both. In a project from mmarp init, run: mmarp link"
        )
