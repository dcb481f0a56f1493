"""The interface that every back end shares."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from mmarp.errors import MmarpError
from mmarp.scoring.planning.tokens import Continuation, PromptTokenizer


class Batch(NamedTuple):
    """Prompts that are scored together. An asset-day is never split between batches."""

    number: int
    prompts: Sequence[str]
    options: Sequence[Sequence[str]]


class Scored(NamedTuple):
    number: int
    scores: np.ndarray
    precision: str
    setup: str


class Scorer:
    """Log-probabilities of options. A back end implements `score_tokens`.

    Setting `stop` ends a call within about a second.
    """

    # What its scores are filed under.
    precision: str
    # Set where rounding follows a prompt's neighbours, so that the clock must not choose them.
    batch_tokens: float | None = None

    def __init__(self, tokenizer: PromptTokenizer) -> None:
        self.tokenizer = tokenizer
        self.stop = threading.Event()

    @property
    def setup(self) -> str:
        """Where and how it runs, in words."""
        raise NotImplementedError

    def score(self, prompts: Sequence[str], options: Sequence[Sequence[str]]) -> np.ndarray:
        """The natural-log probability of each whole option, one row per rendered prompt.

        Where prompts differ in their number of options, short rows end in -inf.
        """
        return self._score_options(prompts, options, self.score_tokens)

    def _score_options(
        self,
        prompts: Sequence[str],
        options: Sequence[Sequence[str]],
        score_tokens: Callable[[Sequence[Continuation]], np.ndarray],
    ) -> np.ndarray:
        continuations = self.tokenizer.continuations(prompts, options)
        counts = np.array([len(choices) for choices in options], dtype=int)
        is_option = np.arange(counts.max(initial=0)) < counts[:, None]
        scores = np.full(is_option.shape, -np.inf)
        if continuations:
            scores[is_option] = score_tokens(continuations)
        if not np.isfinite(scores[is_option]).all():
            raise MmarpError("The model gave a score that is not finite. Try dtype float32.")
        return scores

    def score_batches(self, batches: Iterable[Batch]) -> Iterator[Scored]:
        """Each batch's scores, as they finish."""
        return map(self.score_batch, batches)

    def score_batch(self, batch: Batch) -> Scored:
        scores = self._score_options(batch.prompts, batch.options, self._score_next)
        return Scored(batch.number, scores, self.precision, self.setup)

    def score_tokens(self, continuations: Sequence[Continuation]) -> np.ndarray:
        """One log-probability per continuation. Earlier calls change nothing, even in rounding."""
        raise NotImplementedError

    def _score_next(self, continuations: Sequence[Continuation]) -> np.ndarray:
        """As `score_tokens`, but free to reuse the last batch's work."""
        return self.score_tokens(continuations)
