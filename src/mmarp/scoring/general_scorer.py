"""The path for any architecture: the model's own forward pass, reusing its cache where sound."""

import copy
import inspect
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import Any

import numpy as np
import torch
from torch import Tensor

from mmarp.scoring.base import Scorer
from mmarp.scoring.decoder import has_length_dependent_positions
from mmarp.scoring.prefixes import common_length
from mmarp.scoring.tokens import Continuation, PromptTokenizer
from mmarp.scoring.tree import even_slices

# Prompts that differ only this near their end count as one context.
_TAIL_TOKENS = 96
# Each row of a batch holds its own copy of the context's cache.
_BATCH_TOKENS = 16384

Tokens = tuple[int, ...]


def _by_context(ordered: list[Tokens]) -> list[list[Tokens]]:
    groups = [ordered[:1]]
    for sequence in ordered[1:]:
        first = groups[-1][0]
        if max(len(first), len(sequence)) - common_length(first, sequence) > _TAIL_TOKENS:
            groups.append([])
        groups[-1].append(sequence)
    return groups


class _Float32Head(torch.nn.Module):
    def __init__(self, head: torch.nn.Module) -> None:
        super().__init__()
        # A copy, as the head may share its weights with the embeddings.
        self.head = copy.deepcopy(head).float()
        self.weight = self.head.weight

    def forward(self, states: Tensor) -> Tensor:
        return self.head(states.float())


class GeneralScorer(Scorer):
    def __init__(self, network: Any, tokenizer: PromptTokenizer) -> None:
        super().__init__(tokenizer)
        network.set_output_embeddings(_Float32Head(network.get_output_embeddings()))
        for layers in network.modules():
            if isinstance(layers, torch.nn.ModuleList) and len(layers):
                for layer in layers:
                    layer.register_forward_pre_hook(lambda *_: self.raise_if_stopped())
        self._network = network
        self._arguments = inspect.signature(network.forward).parameters
        self.reuses_cache = not has_length_dependent_positions(network.config)
        self.reuses_cache = self.reuses_cache and self._cache_is_sound()

    @torch.inference_mode()
    def score_tokens(self, continuations: Sequence[Continuation]) -> np.ndarray:
        owners: dict[Tokens, list[int]] = defaultdict(list)
        for owner, continuation in enumerate(continuations):
            owners[tuple(continuation.tokens[:-1])].append(owner)
        longest = max(continuation.option_length for continuation in continuations)
        scores = np.empty(len(continuations))
        for context in _by_context(sorted(owners)):
            for sequence, logits in self._last_logits(context, longest):
                log_probabilities = logits.log_softmax(-1)
                for owner in owners[sequence]:
                    tokens, length = continuations[owner]
                    scores[owner] = log_probabilities[range(-length, 0), tokens[-length:]].sum()
        return scores

    def _last_logits(self, sequences: list[Tokens], count: int) -> Any:
        """Each sequence with its last `count` logits. Batches hold one length: no padding."""
        shared, cache = 0, None
        if self.reuses_cache and len(sequences) > 1:
            shortest = min(map(len, sequences))
            shared = max(min(common_length(sequences[0], sequences[-1]), shortest - count), 0)
        if shared:
            cache = self._forward([sequences[0][:shared]], 1, use_cache=True).cache
        for length, group in groupby(sorted(sequences, key=len), key=len):
            alike = list(group)
            for part in even_slices(len(alike), max(_BATCH_TOKENS // length, 1) if shared else 1):
                batch, settings = alike[part], {"use_cache": bool(shared)}
                if cache is not None:
                    settings["cache"] = copy.deepcopy(cache)
                    settings["cache"].batch_repeat_interleave(len(batch))  # type: ignore[attr-defined]
                output = self._forward([tokens[shared:] for tokens in batch], count, **settings)
                yield from zip(batch, output.logits[:, -count:].float(), strict=True)

    def _forward(self, rows: list[Tokens], count: int, **settings: Any) -> Any:
        if "logits_to_keep" in self._arguments:
            settings["logits_to_keep"] = count
        return self._network(torch.tensor(rows, device=self._network.device), **settings)

    def _cache_is_sound(self) -> bool:
        """Recurrent and hybrid models cannot all copy a cache or extend it by several tokens."""
        probe = [Continuation([*range(5, 17), last, 7, 9, 8], 2) for last in (3, 4)]
        try:
            cached = self.score_tokens(probe)
        except (
            AttributeError,
            IndexError,
            NotImplementedError,
            RuntimeError,
            TypeError,
            ValueError,
        ):
            return False
        alone = [self.score_tokens([continuation])[0] for continuation in probe]
        tolerance = 1e-4 if self._network.dtype == torch.float32 else 0.1
        return bool(np.allclose(cached, alone, rtol=0, atol=tolerance))
