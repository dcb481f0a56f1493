"""The interface that every back end shares."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from mmarp.errors import MmarpError
from mmarp.scoring.tokens import Continuation, PromptTokenizer


class Batch(NamedTuple):
    """Prompts that are scored together. An asset-day is never split between batches."""

    number: int
    prompts: Sequence[str]
    options: Sequence[Sequence[str]]


class Scorer:
    """Log-probabilities of options. A back end implements `score_tokens`."""

    def __init__(self, tokenizer: PromptTokenizer) -> None:
        self.tokenizer = tokenizer
        self.stop = threading.Event()

    def score(self, prompts: Sequence[str], options: Sequence[Sequence[str]]) -> np.ndarray:
        """The natural-log probability of each whole option, one row per rendered prompt.

        Where prompts differ in their number of options, short rows end in -inf.
        """
        continuations = self.tokenizer.continuations(prompts, options)
        counts = np.array([len(choices) for choices in options], dtype=int)
        is_option = np.arange(counts.max(initial=0)) < counts[:, None]
        scores = np.full(is_option.shape, -np.inf)
        if continuations:
            scores[is_option] = self.score_tokens(continuations)
        if not np.isfinite(scores[is_option]).all():
            raise MmarpError("The model gave a score that is not finite. Try dtype float32.")
        return scores

    def score_batches(self, batches: Iterable[Batch]) -> Iterator[tuple[int, np.ndarray]]:
        """Each batch's number and scores, as they finish."""
        for batch in batches:
            yield batch.number, self.score(batch.prompts, batch.options)

    def score_tokens(self, continuations: Sequence[Continuation]) -> np.ndarray:
        """One log-probability per continuation."""
        raise NotImplementedError

    def raise_if_stopped(self) -> None:
        """Back ends call this about once a second, so that setting `stop` ends a long pass."""
        if self.stop.is_set():
            raise MmarpError("Interrupted. Finished scores are stored; build again to resume.")
