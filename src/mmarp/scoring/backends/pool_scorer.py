"""The ray back end: whole batches go to a pool of workers."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from mmarp.scoring import open_scorer
from mmarp.scoring.backends.worker_pool import WorkerPool
from mmarp.scoring.base import Batch, Scored, Scorer
from mmarp.scoring.planning.tokens import Continuation, PromptTokenizer
from mmarp.scoring.spec import ScorerSpec


class PoolScorer(Scorer):
    """Each worker settles `auto` for its own hardware, and names its precision with its scores."""

    def __init__(self, spec: ScorerSpec) -> None:
        super().__init__(PromptTokenizer(spec.model))
        self._pool = WorkerPool(spec, open_scorer)

    def score_batches(self, batches: Iterable[Batch]) -> Iterator[Scored]:
        return self._pool.spread(Scorer.score_batch, batches, self.stop)

    def score_tokens(self, continuations: Sequence[Continuation]) -> np.ndarray:
        [scores] = self._pool.spread(_score_tokens, [continuations], self.stop)
        return scores


def _score_tokens(scorer: Scorer, continuations: Sequence[Continuation]) -> np.ndarray:
    return scorer.score_tokens(continuations)
