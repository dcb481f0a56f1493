"""Scores prompts through the store, so that none is paid for twice.

A prompt is a user message (`context_text`, a blank line, `question`), the start of the `reply`,
and its `options`. Callers give prompts and contexts as two relations joined by `context_hash`,
the SHA-256 of the text, so that a context is hashed once and never copied for each price.
"""

import threading
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from mmarp.scoring import ScorerSpec, open_scorer
from mmarp.scoring.base import Batch
from mmarp.store.identity import scorer_identity
from mmarp.store.pacing import Pace, progress_bar
from mmarp.store.parts import PartStore

if TYPE_CHECKING:
    from mmarp.scoring.base import Scorer

SCHEMA = pa.schema({"key": pa.binary(), "log_probabilities": pa.list_(pa.float64())})

# Stored scores are found by this formula: changing it needs a new format version.
_KEY = "unhex(left(sha256(context_hash || to_json([question, reply] || options)::varchar), 32))"

# One row per context, or per few asset-days where many share a context. Sorting by text puts
# contexts that begin alike, as those of two experiments often do, into the same tree.
_PENDING = """
    with missing as (
        select key, any_value(context_hash) as context_hash, any_value(question) as question,
            any_value(reply) as reply, any_value(options) as options, min(asset_day) as asset_day
        from keyed_prompts anti join stored_scores using (key)
        group by key
    ),
    numbered as (
        select *,
            (dense_rank() over (partition by context_hash order by asset_day) - 1) // 6 as part
        from missing
    ),
    grouped as (
        select context_hash, part,
            list({'key': key, 'question': question, 'reply': reply, 'options': options}) as prompts
        from numbered
        group by all
    )
    select context_text, prompts
    from grouped
    inner join (select distinct context_hash, context_text from prompt_contexts)
        using (context_hash)
    order by context_text, part
"""

_SCORED = """
    select keyed_prompts.* exclude (key), first_stored.log_probabilities
    from keyed_prompts
    inner join (
        select key, arg_min(log_probabilities, stored_at) as log_probabilities
        from stored_scores
        group by key
    ) as first_stored using (key)
"""


def message(context_text: str, question: str) -> str:
    return f"{context_text}\n\n{question}" if context_text else question


def with_keys(prompts: DuckDBPyRelation) -> DuckDBPyRelation:
    return prompts.project(f"*, {_KEY} as key")


class StoredScorer:
    """The model is loaded only when a prompt is new."""

    def __init__(self, spec: ScorerSpec, home: Path, stop: threading.Event | None = None) -> None:
        self.spec = spec
        self.stop = stop or threading.Event()
        self.store = PartStore(home / "scores", scorer_identity(spec, home), SCHEMA)

    @cached_property
    def scorer(self) -> "Scorer":
        scorer = open_scorer(self.spec)
        scorer.stop = self.stop
        return scorer

    def pending(
        self, connection: DuckDBPyConnection, prompts: DuckDBPyRelation, contexts: DuckDBPyRelation
    ) -> tuple[pa.Table, int, int]:
        """The unscored prompts by context, their number, and the number already stored."""
        connection.register("keyed_prompts", with_keys(prompts))
        connection.register("prompt_contexts", contexts)
        connection.register("stored_scores", self.store.read())
        [(new, stored)] = connection.sql(
            "select count(*) filter (not is_stored), count(*) filter (is_stored) from ("
            "select key in (select key from stored_scores) as is_stored "
            "from (select distinct key from keyed_prompts))"
        ).fetchall()
        return connection.sql(_PENDING).limit(new).to_arrow_table(), new, stored

    def score(
        self,
        connection: DuckDBPyConnection,
        prompts: DuckDBPyRelation,
        contexts: DuckDBPyRelation,
        announce: Callable[[str], None] | None = None,
    ) -> DuckDBPyRelation:
        """`prompts` with `log_probabilities`. Rows that share `asset_day` are scored together.

        Read the result before the next call on this connection.
        """
        groups, new, stored = self.pending(connection, prompts, contexts)
        if announce:
            announce(f"{self.spec.model}: {new:,} new prompts to score, {stored:,} already stored")
        if new:
            self._score_groups(groups, new, is_shown=announce is not None)
            connection.register("stored_scores", self.store.read())
        return connection.sql(_SCORED)

    def render(self, group: dict[str, Any]) -> list[str]:
        """The full prompts of one row of `pending`."""
        return [
            self.scorer.tokenizer.render(
                message(group["context_text"], each["question"]), each["reply"]
            )
            for each in group["prompts"]
        ]

    def _score_groups(self, groups: pa.Table, total: int, is_shown: bool) -> None:
        scorer, pace = self.scorer, Pace()
        keys: dict[int, list[bytes]] = {}

        def batches() -> Iterator[Batch]:
            rows = (row for part in groups.to_batches(256) for row in part.to_pylist())
            for number, batch in enumerate(pace.batches(rows, _rough_tokens)):
                prompts = [prompt for group in batch for prompt in group["prompts"]]
                keys[number] = [prompt["key"] for prompt in prompts]
                texts = [text for group in batch for text in self.render(group)]
                yield Batch(number, texts, [prompt["options"] for prompt in prompts])

        with progress_bar(total, "prompt", is_shown) as bar:
            for number, scores in scorer.score_batches(batches()):
                values = [row[np.isfinite(row)] for row in scores]
                self.store.append(pa.table([keys.pop(number), values], schema=SCHEMA))
                pace.finished(number)
                bar.update(len(values))


def _rough_tokens(group: dict[str, Any]) -> int:
    return len(group["context_text"]) // 3 + 12 * len(group["prompts"])
