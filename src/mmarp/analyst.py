"""An analyst's connection: the published database, and the scorer as SQL functions."""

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


def open_published(home: Path) -> DuckDBPyConnection:
    """Attached to a database of its own: opened directly, a file that another connection of this
    process still holds would show the build before."""
    path = home / DATABASE_NAME
    if not path.exists():
        raise MmarpError(f"There is no {path}. Run dbt build first, or set MMARP_HOME.")
    connection = duckdb.connect(config={"TimeZone": "UTC", "autoinstall_known_extensions": False})
    connection.execute("attach '{}' as mmarp (read_only)".format(str(path).replace("'", "''")))
    return connection.execute("use mmarp")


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
