"""Scores prompts through the store, so that none is paid for twice.

A prompt is a user message (`context_text`, a blank line, `question`), the start of the `reply`,
and its `options`. Callers give prompts and contexts as two relations joined by `context_hash`,
the SHA-256 of the text, so that a context is hashed once and never copied for each price.
"""

import threading
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from mmarp.scoring import ScorerSpec, open_scorer
from mmarp.scoring.base import Batch, Scorer
from mmarp.scoring.planning.tokens import PromptTokenizer
from mmarp.store.identity import score_identities
from mmarp.store.pacing import Pace, progress_bar
from mmarp.store.parts import StoresByPrecision

# A `context_text`, and its `prompts`.
Group = dict[str, Any]

SCHEMA = pa.schema({"key": pa.binary(), "log_probabilities": pa.list_(pa.float64())})

# Stored scores are found by this formula: changing it needs a new format version.
_KEY = "unhex(left(sha256(context_hash || to_json([question, reply] || options)::varchar), 32))"

# The keys to score, in numbered groups: a context, or a few asset-days where many share one.
# Sorting by text puts contexts that begin alike, as those of two experiments often do, into the
# same tree. Keys without a group are stored.
_GROUPED_KEYS = """
    with keys as (
        select key, context_hash, min(asset_day) as asset_day from keyed_prompts group by all
    ),
    missing as (
        select key, context_hash,
            (dense_rank() over (partition by context_hash order by asset_day) - 1) // 6 as part
        from keys anti join stored_scores using (key)
    ),
    places as (
        select context_hash, row_number() over (order by context_text) as place
        from (
            select distinct context_hash, context_text
            from prompt_contexts semi join missing using (context_hash)
        )
    )
    select key, dense_rank() over (order by place, part) - 1 as group_number
    from missing inner join places using (context_hash)
    union all
    select key, null from keys semi join stored_scores using (key)
"""

_GROUPS = """
    with grouped as (
        select group_number, context_hash, list(prompt order by key) as prompts
        from (
            select distinct group_number, context_hash, key,
                {'key': key, 'question': question, 'reply': reply, 'options': options} as prompt
            from keyed_prompts inner join chosen_keys using (key)
        )
        group by all
    )
    select context_text, prompts
    from grouped
    inner join (
        select context_hash, any_value(context_text) as context_text
        from prompt_contexts semi join grouped using (context_hash)
        group by all
    ) using (context_hash)
    order by group_number
"""
# Prompts' texts are fetched for this many groups at a time.
_PAGE_GROUPS = 4096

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


def rendered(tokenizer: PromptTokenizer, group: Group) -> list[str]:
    """A group's full prompts."""
    return [
        tokenizer.render(message(group["context_text"], each["question"]), each["reply"])
        for each in group["prompts"]
    ]


class Pending:
    """The prompts that are still to be scored. Only their keys are held."""

    def __init__(self, connection: DuckDBPyConnection) -> None:
        self._connection = connection
        keys = connection.sql(_GROUPED_KEYS).to_arrow_table()
        self._keys = keys.drop_null()
        self.new, self.stored = len(self._keys), len(keys) - len(self._keys)
        self.groups = len(self._keys["group_number"].unique())

    def fetch(self, numbers: Sequence[int]) -> list[Group]:
        chosen = self._keys.filter(pc.field("group_number").isin(list(numbers)))
        self._connection.register("chosen_keys", chosen)
        return self._connection.sql(_GROUPS).to_arrow_table().to_pylist()

    def __iter__(self) -> Iterator[Group]:
        for start in range(0, self.groups, _PAGE_GROUPS):
            yield from self.fetch(range(start, start + _PAGE_GROUPS))


class StoredScorer:
    """The model is loaded only when a prompt is new."""

    def __init__(self, spec: ScorerSpec, home: Path, stop: threading.Event | None = None) -> None:
        self.spec = spec
        self.stop = stop or threading.Event()
        self.store = StoresByPrecision(home / "scores", score_identities(spec, home), SCHEMA)

    @cached_property
    def scorer(self) -> Scorer:
        scorer = open_scorer(self.spec)
        scorer.stop = self.stop
        return scorer

    def pending(
        self, connection: DuckDBPyConnection, prompts: DuckDBPyRelation, contexts: DuckDBPyRelation
    ) -> Pending:
        """Valid until the next call on this connection."""
        connection.register("keyed_prompts", with_keys(prompts))
        connection.register("prompt_contexts", contexts)
        connection.register("stored_scores", self.store.read())
        return Pending(connection)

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
        pending = self.pending(connection, prompts, contexts)
        if announce:
            announce(
                f"{self.spec.model}: {pending.new:,} new prompts to score, "
                f"{pending.stored:,} already stored"
            )
        if pending.new:
            self._score_pending(pending, announce)
            connection.register("stored_scores", self.store.read())
        return connection.sql(_SCORED)

    def _score_pending(self, pending: Pending, announce: Callable[[str], None] | None) -> None:
        scorer, pace = self.scorer, Pace()
        keys: dict[int, list[bytes]] = {}
        setups = set()

        def batches() -> Iterator[Batch]:
            for number, batch in enumerate(pace.batches(pending, _rough_tokens)):
                prompts = [prompt for group in batch for prompt in group["prompts"]]
                keys[number] = [prompt["key"] for prompt in prompts]
                texts = [text for group in batch for text in rendered(scorer.tokenizer, group)]
                yield Batch(number, texts, [prompt["options"] for prompt in prompts])

        with progress_bar(pending.new, "prompt", is_shown=announce is not None) as bar:
            for number, scores, precision, setup in scorer.score_batches(batches()):
                values = [row[np.isfinite(row)] for row in scores]
                self.store.append(precision, pa.table([keys.pop(number), values], schema=SCHEMA))
                pace.finished(number)
                if announce and setup not in setups:
                    setups.add(setup)
                    bar.clear()
                    announce(f"{self.spec.model} runs on: {setup}")
                bar.update(len(values))


def _rough_tokens(group: Group) -> int:
    return len(group["context_text"]) // 3 + 12 * len(group["prompts"])
