"""Runs dbt as a user would, on a home of the test's own."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from mmarp.analyst import open_published

ROOT = Path(__file__).parents[2]
DEMO = ROOT / "examples" / "demo"
# The demo build runs dbt's own tests; repeating them would slow every other build.
WITHOUT_DBT_TESTS = ("--exclude-resource-type", "test", "--exclude-resource-type", "unit_test")


@dataclass
class Build:
    code: int
    output: str


def start_build(home, *flags, env=None, prefix=(), **variables):
    command = [
        *prefix,
        Path(sys.executable).with_name("dbt"),
        "--no-use-colors",
        "build",
        *("--target-path", home / "target", "--log-path", home / "logs"),
        *("--vars", json.dumps(variables, default=str)),
        *flags,
    ]
    return subprocess.Popen(
        command,
        cwd=ROOT,
        env=os.environ | {"MMARP_HOME": str(home), "PYTHONUNBUFFERED": "1"} | (env or {}),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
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
