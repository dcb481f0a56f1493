"""Where outputs go."""

import os
from pathlib import Path

DATABASE_NAME = "mmarp.duckdb"


def mmarp_home() -> Path:
    """`$MMARP_HOME`, or `warehouse/` in the current folder, as in the dbt profile."""
    return Path(os.environ.get("MMARP_HOME") or "warehouse").expanduser().absolute()
