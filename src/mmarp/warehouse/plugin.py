"""The dbt-duckdb plugin that the profile names."""

import atexit
import gc
import json
import sys
from functools import cache
from pathlib import Path
from typing import Any

import parsedatetime
from dbt.adapters.duckdb.plugins import BasePlugin
from dbt.flags import get_flags
from dbt_common.exceptions import DbtRuntimeError
from duckdb import DuckDBPyConnection
from filelock import FileLock, Timeout

from mmarp.warehouse.freshness import newest_in_files
from mmarp.warehouse.publishing import Node, publish
from mmarp.warehouse.var_checks import setting_problems

# By default DuckDB fills most of the memory with its cache, but the language model and the Python
# models live in the same process. Past its limit it spills to disk.
_SHARE_MEMORY = """
    set variable usual = parse_formatted_bytes(current_setting('memory_limit'));
    set variable share = greatest(5e9, getvariable('usual') / 4);
    set memory_limit = least(getvariable('usual'), getvariable('share'))::bigint || 'B'
"""
# dbt builds these tables of date words anew for the result of every statement, which takes an
# eighth of a warm build.
parsedatetime.Constants = cache(parsedatetime.Constants)
# Nearly all that dbt and the libraries load lives until the end. Python would search it for garbage
# again and again.
gc.set_threshold(100_000)


@atexit.register
def _skip_last_collection() -> None:
    """It takes a second. But without it Triton, which torch loads, prints a page about leaks."""
    if "torch" not in sys.modules:
        gc.freeze()


@cache
def _claim(build_folder: Path) -> FileLock:
    """Held until the process ends. DuckDB's own lock would fail with pages of traceback."""
    build_folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(build_folder / ".lock", thread_local=False)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise DbtRuntimeError(
            f"Another dbt command is using {build_folder}. Run this one when it has finished, "
            "or give it another MMARP_HOME."
        ) from None
    return lock


class Plugin(BasePlugin):
    def update_connection_config(self, creds: Any, config: dict[str, Any]) -> None:
        flags = get_flags()
        if problems := setting_problems(Path(flags.PROJECT_DIR), flags.VARS):
            raise DbtRuntimeError("\n".join(problems))
        creds.path = str(Path(creds.path).expanduser())
        self._build_folder = Path(creds.path).absolute().parent
        _claim(self._build_folder)
        self._has_own_limit = "memory_limit" in config

    def configure_connection(self, conn: DuckDBPyConnection) -> None:
        if not self._has_own_limit:
            conn.execute(_SHARE_MEMORY)

        def publish_database(graph: str) -> str:
            nodes = {key: Node(*values) for key, values in json.loads(graph).items()}
            return publish(conn.cursor(), self._build_folder, nodes)

        for function in (publish_database, newest_in_files):
            conn.create_function(function.__name__, function, side_effects=True)
