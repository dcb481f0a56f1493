"""Scores prompts through the store, so that none is paid for twice.

A prompt is a user message (`context_text`, a blank line, `question`), the start of the `reply`,
and its `options`. Callers give prompts and contexts as two relations joined by `context_hash`,
the SHA-256 of the text, so that a context is hashed once and never copied for each price.
"""

import threading
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from mmarp.asking.pacing import Pace, progress_bar
from mmarp.asking.pending import Group, Pending, rendered
from mmarp.scoring import ScorerSpec, open_scorer
from mmarp.scoring.base import Batch, Scorer
from mmarp.store.scores import SCHEMA, score_store, with_keys

_SCORED = """
    select keyed_prompts.* exclude (key), first_stored.log_probabilities
    from keyed_prompts
    inner join (
        select key, arg_min(log_probabilities, stored_at) as log_probabilities
        from stored_scores
        group by key
    ) as first_stored using (key)
"""


class StoredScorer:
    """The model is loaded only when a prompt is new."""

    def __init__(self, spec: ScorerSpec, home: Path, stop: threading.Event | None = None) -> None:
        self.spec = spec
        self.stop = stop or threading.Event()
        self.store = score_store(spec, home)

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
        scorer, pace = self.scorer, Pace(full_cost=self.scorer.batch_tokens)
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
