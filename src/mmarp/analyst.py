"""An analyst's connection: the published database, and the scorer as SQL functions."""

import os
import threading
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import duckdb
import pyarrow as pa
from duckdb import DuckDBPyConnection
from duckdb.func import PythonUDFType

from mmarp.asking.scores import StoredScorer
from mmarp.errors import MmarpError
from mmarp.home import DATABASE_NAME, mmarp_home
from mmarp.scoring import ScorerSpec
from mmarp.sql import CONNECTION_CONFIG, identifier

# A message parts at its last blank line, as the warehouse's do, so the two share their scores.
_SPLIT = r"""
    number, reply, options, '' as asset_day,
    regexp_extract(message, '(?s)^(.+)\n\n', 1) as context_text,
    if(context_text = '', message, message[length(context_text) + 3:]) as question,
    sha256(context_text) as context_hash
"""

_PROBABILITY = """
    create temporary macro option_probability(message, reply, yes_option, no_option) as
    list_transform(
        [option_log_probabilities(message, reply, [yes_option, no_option])],
        lambda scores: 1 / (1 + exp(scores[2] - scores[1]))
    )[1]
"""

_HOSTED = """
    select schema_name from duckdb_tables()
    where table_name = 'experiment_settings' and schema_name = coalesce(?, schema_name)
"""
_SCHEMAS = "select schema_name from duckdb_schemas() where database_name = ?"


def open_published(home: Path) -> DuckDBPyConnection:
    """Attached to a database of its own: opened directly, a file that another connection of this
    process still holds would show the build before. `$MMARP_DATABASE` is a host project's."""
    hosted = os.environ.get("MMARP_DATABASE")
    path = Path(hosted).expanduser() if hosted else home / DATABASE_NAME
    if not path.exists():
        raise MmarpError(
            f"There is no {path}. Run dbt build first, or set MMARP_HOME. If mmarp is a package in "
            "your own database, set MMARP_DATABASE to that file."
        )
    connection = duckdb.connect(config=CONNECTION_CONFIG)
    # Views name the database that they were built in, which dbt names after its file.
    database = identifier(path.stem)
    connection.execute(f"attach {duckdb.ConstantExpression(str(path))} as {database} (read_only)")
    main = _hosted_schema(connection) if hosted else "main"
    present = connection.execute(_SCHEMAS, [path.stem]).fetchall()
    schemas = (main, f"{main}_details" if hosted else "details")
    search = ",".join(f"{database}.{identifier(name)}" for name in schemas if (name,) in present)
    return connection.execute(f"set search_path = {duckdb.ConstantExpression(search)}")


def _hosted_schema(connection: DuckDBPyConnection) -> str:
    found = [
        name for (name,) in connection.execute(_HOSTED, [os.environ.get("MMARP_SCHEMA")]).fetchall()
    ]
    if len(found) != 1:
        raise MmarpError(
            f"MMARP_DATABASE has mmarp's tables in {len(found)} schemas. Build them there, or set "
            "MMARP_SCHEMA to one, such as main_mmarp."
        )
    return found[0]


def built_spec(connection: DuckDBPyConnection, experiment: str | None = None) -> ScorerSpec:
    """The scorer that the last build used for `experiment`, by default for `forecast`."""
    [settings] = connection.execute(
        "select model, dtype, backend, server_url, server_identity, concurrency "
        "from experiment_settings order by experiment != ?, experiment limit 1",
        [experiment or "forecast"],
    ).fetchall()
    return ScorerSpec(*settings)


def open_with_functions(
    home: str | Path | None, model: str | None, dtype: str | None
) -> DuckDBPyConnection:
    folder = Path(home).expanduser().absolute() if home else mmarp_home()
    connection = open_published(folder)
    spec = ScorerSpec(str(model)) if model else built_spec(connection)
    connection.create_function(
        "option_log_probabilities",
        _ScoringFunction(replace(spec, dtype=dtype or spec.dtype), folder).score,
        ["VARCHAR", "VARCHAR", "VARCHAR[]"],
        "DOUBLE[]",
        type=PythonUDFType.ARROW,
    )
    return connection.execute(_PROBABILITY)


class _ScoringFunction:
    def __init__(self, spec: ScorerSpec, home: Path) -> None:
        self._spec, self._home = spec, home
        self._lock = threading.Lock()

    @cached_property
    def _scorer(self) -> StoredScorer:
        return StoredScorer(self._spec, self._home)

    def score(self, message: pa.Array, reply: pa.Array, options: pa.Array) -> pa.ChunkedArray:
        calls = pa.table(
            {"number": range(len(message)), "message": message, "reply": reply, "options": options}
        )
        with self._lock, duckdb.connect() as connection:
            prompts = connection.from_arrow(calls).project(_SPLIT)
            if prompts.filter("options = [] or list_count(options) < len(options)").fetchall():
                raise MmarpError("Give each prompt at least one option, and no null one.")
            scored = self._scorer.score(connection, prompts, prompts)
            return scored.order("number").to_arrow_table()["log_probabilities"]
