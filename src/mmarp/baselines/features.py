"""One group's rows as tensors, scaled by statistics of its training rows alone."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd
import torch

from mmarp.baselines.embeddings import Embeddings

PAST_DAYS = 10
MAX_TEXTS = 127
# Past returns are cut off at this many standard deviations, so that one jump saturates no gate.
RETURN_LIMIT = 5.0


class Batch(NamedTuple):
    """Slot 0 of each row is empty but counts as present, so attention always has a target."""

    texts: torch.Tensor  # (rows, slots, embedding); zeros in an empty slot
    is_present: torch.Tensor  # (rows, slots)
    past_returns: torch.Tensor  # (rows, PAST_DAYS, 2): the return, and 1 if it is known


def kept_texts(texts: Iterable[str | None] | None) -> list[str]:
    return [] if texts is None else [text for text in texts if isinstance(text, str)][-MAX_TEXTS:]


class Features:
    def __init__(self, rows: pd.DataFrame, embeddings: Embeddings) -> None:
        self.training = np.flatnonzero(rows["is_training"])
        self.validation = np.flatnonzero(rows["is_validation"])

        outcomes = rows["actual_return"].to_numpy(dtype=float)
        self._mean, self._scale = outcomes[self.training].mean(), outcomes[self.training].std()
        unit = self._scale or 1.0
        self.targets = torch.tensor((outcomes - self._mean) / unit, dtype=torch.float32)
        self._past_returns = _past_return_steps(rows["past_returns"], unit)

        self.slot_counts = 1 + rows["texts"].map(len).to_numpy()
        slots = np.zeros((len(rows), 1 + MAX_TEXTS), dtype=np.int32)
        for row, texts in zip(slots, rows["texts"], strict=True):
            row[1 : 1 + len(texts)] = [embeddings.rows[text] for text in texts]
        self._slots = torch.from_numpy(slots)
        self._vectors = _standardised(embeddings.vectors, np.setdiff1d(slots[self.training], [0]))
        self.embedding_size = self._vectors.shape[1]

    def batch(self, positions: np.ndarray, width: int | None = None) -> Batch:
        slots = self._slots[positions, : width or self.slot_counts[positions].max()]
        is_present = slots > 0
        is_present[:, 0] = True
        texts = torch.nn.functional.embedding(slots, self._vectors)
        return Batch(texts, is_present, self._past_returns[positions])

    def to_returns(self, outputs: torch.Tensor) -> np.ndarray:
        return self._mean + self._scale * outputs.double().numpy()


def _past_return_steps(histories: pd.Series, unit: float) -> torch.Tensor:
    returns = np.full((len(histories), PAST_DAYS), np.nan)
    for row, history in zip(returns, histories, strict=True):
        if history is not None and len(history):
            row[-len(history) :] = history[-PAST_DAYS:]
    scaled = np.nan_to_num(returns / unit).clip(-RETURN_LIMIT, RETURN_LIMIT)
    return torch.tensor(np.stack([scaled, ~np.isnan(returns)], axis=-1), dtype=torch.float32)


def _standardised(vectors: torch.Tensor, training_texts: np.ndarray) -> torch.Tensor:
    """One scale serves all dimensions, as a scale for each would magnify the quiet ones."""
    if len(training_texts) < 2:
        # Nothing can be learned about texts, and untrained weights would turn them into noise.
        return torch.zeros(len(vectors), 1)
    known = vectors[training_texts]
    mean = known.mean(0)
    scaled = (vectors - mean) / (float((known - mean).std()) or 1.0)
    scaled[0] = 0
    return scaled
