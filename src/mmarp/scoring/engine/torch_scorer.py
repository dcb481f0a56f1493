"""What the two paths on this machine share: passes that shrink until they fit in memory."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from mmarp.errors import MmarpError
from mmarp.scoring.base import Scorer
from mmarp.scoring.loading.hardware import is_out_of_memory
from mmarp.scoring.planning.tokens import Continuation, PromptTokenizer

_FEWEST_TOKENS = 64


class TorchScorer(Scorer):
    # The most tokens that go through the model at once.
    chunk_tokens: int
    path: str
    remark = ""

    def __init__(self, tokenizer: PromptTokenizer, network: Any) -> None:
        super().__init__(tokenizer)
        self.device: torch.device = network.device
        self.precision = str(network.dtype).removeprefix("torch.")

    @property
    def setup(self) -> str:
        remark = f" ({self.remark})" if self.remark else ""
        return f"{self.device.type}, {self.precision}, {self.path}{remark}"

    @torch.inference_mode()
    def score_tokens(self, continuations: Sequence[Continuation]) -> np.ndarray:
        while True:
            try:
                return self._score_chunks(continuations)
            except RuntimeError as error:
                if not is_out_of_memory(error):
                    raise
            if self.chunk_tokens <= _FEWEST_TOKENS:
                raise MmarpError(
                    f"Out of memory ({self.setup}), even {self.chunk_tokens} tokens at a time. Use "
                    "a smaller model, or lower the experiment's context_tokens."
                )
            self.chunk_tokens //= 2

    def _score_chunks(self, continuations: Sequence[Continuation]) -> np.ndarray:
        raise NotImplementedError
