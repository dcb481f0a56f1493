import io
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import duckdb
import pytest

from mmarp.cli import main
from mmarp.home import DATABASE_NAME


class Result(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def cli(monkeypatch, capsys, tmp_path):
    """Runs the command in this process, from an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("MMARP_HOME", raising=False)
    handler = signal.getsignal(signal.SIGINT)

    def run(*arguments, home=None, stdin=""):
        if home:
            monkeypatch.setenv("MMARP_HOME", str(home))
        monkeypatch.setattr(sys, "argv", ["mmarp", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.StringIO(stdin))
        with pytest.raises(SystemExit) as stopped:
            main()
        return Result(stopped.value.code, *capsys.readouterr())

    yield run
    signal.signal(signal.SIGINT, handler)


@pytest.fixture
def start_cli(tmp_path):
    """Starts the installed command as a process, with extra environment variables."""

    def start(*arguments, **environment):
        return subprocess.Popen(
            [Path(sys.executable).with_name("mmarp"), *arguments],
            cwd=tmp_path,
            env=os.environ | {name: str(value) for name, value in environment.items()},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    return start


@pytest.fixture
def imports_of(start_cli):
    """The output of a command that succeeds, and the packages that it imported."""

    def run(*arguments, **environment):
        process = start_cli(*arguments, PYTHONPROFILEIMPORTTIME=1, **environment)
        out, err = process.communicate()
        assert process.returncode == 0, err[-2000:]
        return out, {line.rpartition("|")[2].strip().split(".")[0] for line in err.splitlines()}

    return run


@pytest.fixture
def altered_home(demo_home, tmp_path):
    """A copy of the demo's home, after some SQL."""

    def alter(sql):
        home = tmp_path / "altered"
        for folder in ("scores", "cache"):
            shutil.copytree(demo_home / folder, home / folder)
        with duckdb.connect(shutil.copy(demo_home / DATABASE_NAME, home)) as connection:
            connection.execute(sql)
        return home

    return alter
