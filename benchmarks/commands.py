"""Times each command, start-up included, on a finished build. Run it in the project's folder.

MMARP_HOME=warehouse python benchmarks/commands.py --vars '{data_dir: my_data}'

Give the vars of that build. The commands work on a copy of the home, so that each run scores the
same new prompts and the store stays as it was.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from harness.table import markdown

from mmarp.analyst import open_published
from mmarp.cli.preflight import CHECK_FAILED
from mmarp.home import DATABASE_NAME, mmarp_home

HEADLINE = "The company's chief executive resigns without warning"


def cases(variables: str) -> dict[str, list[str]]:
    """Arguments by label. SCRATCH stands for a folder that is empty at each run."""
    with open_published(mmarp_home()) as connection:
        [(experiment, symbol, day, texts)] = connection.sql(
            "select experiment, symbol, trading_date::varchar, documents from contexts "
            "order by documents desc, experiment, symbol, trading_date limit 1"
        ).fetchall()
    chosen = ["--experiment", experiment]
    return {
        "`--help`": ["--help"],
        "`init`": ["init", "SCRATCH/project"],
        "`plan`, all stored": ["plan", "--vars", variables],
        "`plan`, all new": ["plan", "--vars", variables],
        "`check`, all new": ["check", "--vars", variables],
        "`sql latest_forecasts`": ["sql", "latest_forecasts"],
        "`export forecasts`": ["export", "forecasts", "SCRATCH/forecasts.parquet"],
        "`export alphalens`": ["export", "alphalens", "SCRATCH/factor"],
        "`report`": ["report"],
        "`whatif`": ["whatif", symbol, HEADLINE, "--date", day, *chosen],
        f"`explain`, {texts} texts": ["explain", symbol, day, *chosen],
    }


def seconds_of(arguments: list[str], has_scores: bool) -> float | None:
    """None if the command fails, as a factor does where nothing is tradable."""
    with tempfile.TemporaryDirectory() as home:
        shutil.copy(mmarp_home() / DATABASE_NAME, home)
        for folder in ("cache", "scores") if has_scores else ("cache",):
            shutil.copytree(mmarp_home() / folder, Path(home, folder))
        command = [str(Path(sys.executable).with_name("mmarp"))]
        command += [argument.replace("SCRATCH", home) for argument in arguments]
        started = time.perf_counter()
        run = subprocess.run(command, env=os.environ | {"MMARP_HOME": home}, capture_output=True)
        seconds = time.perf_counter() - started
    if run.returncode in (0, CHECK_FAILED):
        return seconds
    sys.stderr.buffer.write(run.stderr)
    return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--vars", default="{}")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--only", default="", help="time the commands whose label has this text")
    options = parser.parse_args()
    lines = []
    for label, arguments in cases(options.vars).items():
        if options.only in label:
            runs = [seconds_of(arguments, "all new" not in label) for _ in range(options.runs)]
            times = [seconds for seconds in runs if seconds is not None]
            median = f"{statistics.median(times):.2f}" if times == runs else "failed"
            lines.append({"Command": label, f"Seconds, median of {options.runs}": median})
    print(markdown(lines))


if __name__ == "__main__":
    main()
