"""What a build would have to score and write, given what the store already holds."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa
from duckdb import ConstantExpression, DuckDBPyConnection

from mmarp.analyst import built_spec
from mmarp.asking.answers import AnswerJob, by_writer, stored_answers
from mmarp.asking.scores import StoredScorer
from mmarp.preflight.costs import Cost, answering_cost, scoring_cost
from mmarp.preflight.file_groups import FileGroup, file_groups
from mmarp.preflight.scratch import Scratch, scratch_warehouse

_REQUESTS = ("int_score_requests", "int_scenario_prompts", "int_direct_requests")
# DuckDB would otherwise keep every prompt that it has read or sorted. Each thread needs a share.
_SPILL_EARLY = "set threads = 2; set memory_limit = '1GB'"
_NO_SUMMARIES = """
    create schema internal;
    create table internal.int_summaries (
        experiment varchar, symbol varchar, trading_date date, answer varchar
    )
"""
# A summary that is still to be written makes new prompts. Text of its length stands in for it.
_SUMMARIES = """
    insert into internal.int_summaries
    select experiment, symbol, trading_date, coalesce(answer, left(message, 4 * max_new_tokens))
    from summaries
"""
_PROMPTS = """
    select model, question, reply, options, context_hash, symbol || trading_date as asset_day
    from (
        from internal.int_score_requests
        union all by name from internal.int_scenario_prompts
    )
"""
_CONTEXTS = """
    select context_hash, context_text from (
        from contexts
        union all by name from internal.int_score_requests
        union all by name from internal.int_scenario_prompts
    )
    where context_text is not null
"""


@dataclass(frozen=True)
class Job:
    work: str
    model: str
    new: int
    stored: int
    cost: Cost


def plan_build(
    project: Path, values: dict[str, Any], is_probed: bool, show: Callable[[list[FileGroup]], None]
) -> list[Job]:
    """Stores nothing. Loads a model only if it has new work and `is_probed`."""
    with scratch_warehouse(project) as scratch:
        _build_requests(scratch, values)
        with scratch.connect() as connection:
            connection.execute(_SPILL_EARLY)
            show(file_groups(connection))
            return [
                *_answering_jobs(connection, scratch.home, "summaries", "summary", is_probed),
                *_scoring_jobs(connection, scratch.home, is_probed),
                *_answering_jobs(connection, scratch.home, "direct answers", "direct", is_probed),
            ]


def _build_requests(scratch: Scratch, values: dict[str, Any]) -> None:
    """The model `int_summaries` would generate text, so its table is filled from the store."""
    with scratch.connect() as connection:
        connection.execute(_NO_SUMMARIES)
    scratch.build([f"+{name}" for name in _REQUESTS], ["int_summaries"], values)
    with scratch.connect() as connection:
        summaries = _requests(connection, "summary")
        answers = stored_answers(summaries, built_spec(connection), scratch.home)
        summaries = summaries.append_column("answer", pa.array(answers, pa.string()))
        connection.register("summaries", summaries).execute(_SUMMARIES)
    if len(summaries):
        scratch.build([f"int_summaries+,+{name}" for name in _REQUESTS], ["int_summaries"], values)


def _requests(connection: DuckDBPyConnection, kind: str) -> pa.Table:
    return connection.sql(f"from internal.int_{kind}_requests").to_arrow_table()


def _answering_jobs(
    connection: DuckDBPyConnection, home: Path, work: str, kind: str, is_probed: bool
) -> Iterator[Job]:
    requests = _requests(connection, kind).sort_by("model").to_pylist()
    for (writer, length), members in by_writer(requests, built_spec(connection)).items():
        job, (spec, chat_url) = AnswerJob(writer, length, members, home), writer
        new = sorted(job.new.values())
        # A chat API charges for each request, so it is never probed.
        cost = Cost(None, None) if new else Cost(0, 0)
        if new and not chat_url:
            cost = answering_cost(spec, new, length, is_probed)
        yield Job(work, spec.model, len(new), job.stored, cost)


def _scoring_jobs(connection: DuckDBPyConnection, home: Path, is_probed: bool) -> Iterator[Job]:
    users = connection.sql(
        "select model, min(experiment) from experiment_settings group by all order by all"
    ).fetchall()
    for model, experiment in users:
        spec = built_spec(connection, experiment)
        prompts = connection.sql(_PROMPTS).filter(f"model = {ConstantExpression(model)}")
        pending = StoredScorer(spec, home).pending(connection, prompts, connection.sql(_CONTEXTS))
        cost = scoring_cost(spec, pending, is_probed) if pending.new else Cost(0, 0)
        yield Job("prompts", model, pending.new, pending.stored, cost)
