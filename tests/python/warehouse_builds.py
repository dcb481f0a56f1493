"""Runs dbt as a user would, on a home of the test's own."""

import csv
import json
import os
import shutil
import signal
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from mmarp.analyst import open_published

ROOT = Path(__file__).parents[2]
DEMO = ROOT / "examples" / "demo"
# The demo build runs dbt's own tests; repeating them would slow every other build.
WITHOUT_DBT_TESTS = ("--exclude-resource-type", "test")


@dataclass
class Build:
    code: int
    output: str


def start_build(home, *flags, env=None, prefix=(), command="build", project=ROOT, **variables):
    arguments = [
        *prefix,
        Path(sys.executable).with_name("dbt"),
        "--no-use-colors",
        command,
        *flags,
        *("--target-path", home / "target", "--log-path", home / "logs"),
        *("--vars", json.dumps(variables, default=str)),
    ]
    return subprocess.Popen(
        arguments,
        cwd=project,
        env=os.environ | {"MMARP_HOME": str(home), "PYTHONUNBUFFERED": "1"} | (env or {}),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        # A test run started in the background would otherwise pass on its deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def try_build(home, *flags, **settings):
    process = start_build(home, *flags, **settings)
    output, _ = process.communicate()
    return Build(process.returncode, output)


def build(home, *flags, **settings):
    result = try_build(home, *flags, **settings)
    assert result.code == 0, result.output[-4000:]
    return result.output


def query(home, sql, *parameters):
    with open_published(home) as connection:
        return connection.execute(sql, parameters).fetchall()


def frame(home, sql):
    with open_published(home) as connection:
        return connection.execute(sql).df()


def write_files(folder, files):
    """Each value is a file's text, or its rows with the header first."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with (folder / name).open("w", newline="", encoding="utf-8") as file:
            if isinstance(content, str):
                file.write(content)
            else:
                csv.writer(file).writerows(content)
    return folder


def rewrite_demo(folder, change):
    """A copy of the demo whose price and text tables have each gone through `change`."""
    shutil.copytree(DEMO, folder)
    for file in folder.glob("*/*.csv"):
        change(pd.read_csv(file, dtype=str)).to_csv(file, index=False)
    return folder


def home_with_scores(home, source):
    shutil.copytree(source / "scores", home / "scores")
    return home


def install_packages(project):
    dbt = Path(sys.executable).with_name("dbt")
    subprocess.run([dbt, "deps"], cwd=project, check=True, capture_output=True)
