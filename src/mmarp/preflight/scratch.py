"""Runs some of a project's models in a throwaway warehouse, which no build or analyst sees."""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import duckdb
import yaml

from mmarp.errors import MmarpError
from mmarp.home import DATABASE_NAME, mmarp_home
from mmarp.project import shipped_project

_DBT = (sys.executable, "-c", "from dbt.cli.main import cli; cli()")
# What dbt, Python and DuckDB put before a message that was written for the user.
_PREAMBLE = re.compile(r".*(?:MmarpError|Invalid Input Error): ", re.DOTALL)


@dataclass(frozen=True)
class Scratch:
    project: Path
    folder: Path

    @property
    def home(self) -> Path:
        """Where scores are kept: in the user's store, unless there is none yet."""
        return mmarp_home() if mmarp_home().is_dir() else self.folder

    @property
    def database(self) -> Path:
        return self.folder / DATABASE_NAME

    def connect(self) -> duckdb.DuckDBPyConnection:
        """Close it before the next `build`."""
        return duckdb.connect(self.database)

    def build(self, select: Sequence[str], supplied: Sequence[str], values: dict[str, Any]) -> None:
        """Builds `select` with the vars `values`. The caller has made the `supplied` tables."""
        results = self.folder / "target" / "run_results.json"
        results.unlink(missing_ok=True)
        command = [
            *(*_DBT, "build", "--quiet", "--no-use-colors"),
            *("--project-dir", str(self.project), "--profiles-dir", str(self.folder)),
            *("--profile", "mmarp", "--target", "local", "--log-level-file", "none"),
            *("--target-path", str(results.parent), "--log-path", str(self.folder / "logs")),
            *("--resource-type", "model", "--resource-type", "seed"),
            *("--select", *select, "--exclude", *supplied),
            *("--vars", yaml.safe_dump(values)),
        ]
        environment = os.environ | {"MMARP_HOME": str(self.home)}
        run = subprocess.run(command, env=environment, capture_output=True, text=True)
        if run.returncode:
            raise MmarpError(_failures(results) or (run.stdout + run.stderr).strip()[-2000:])


@contextmanager
def scratch_warehouse(project: Path) -> Iterator[Scratch]:
    with tempfile.TemporaryDirectory(prefix="mmarp-") as folder:
        scratch = Scratch(project, Path(folder))
        # The user's own profile is not used, as it may name their warehouse outright.
        profiles = yaml.safe_load((shipped_project() / "profiles.yml").read_bytes())
        # A host's models may share mmarp's names, so they get another schema.
        profiles["mmarp"]["outputs"]["local"] |= {"path": str(scratch.database), "schema": "host"}
        (scratch.folder / "profiles.yml").write_text(yaml.safe_dump(profiles), encoding="utf-8")
        yield scratch


def parse_vars(text: str) -> dict[str, Any]:
    try:
        values = yaml.safe_load(text)
    except yaml.YAMLError, ValueError:
        values = None
    if not isinstance(values, dict):
        raise MmarpError("Write --vars as a YAML mapping, such as '{data_dir: my_data}'.")
    return values


def _failures(results: Path) -> str:
    nodes = json.loads(results.read_bytes())["results"] if results.exists() else []
    messages = [node["message"] for node in nodes if node["status"] == "error"]
    shortened = [_PREAMBLE.sub("", message).replace("\n  ", "\n").strip() for message in messages]
    return "\n".join(dict.fromkeys(shortened))
