"""The two quickest ways that transformers offers to score prompts with a shared context."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

import numpy as np
import torch
from torch import Tensor
from transformers import DynamicCache

from mmarp.scoring.prefixes import common_length
from mmarp.scoring.tokens import Continuation
from mmarp.scoring.tree import build_tree, even_slices, visible_keys

Tokens = tuple[int, ...]


class _SharedCache(DynamicCache):
    """Lends one prefix to every row, a layer at a time, instead of storing a copy per row."""

    def update(
        self, key_states: Tensor, value_states: Tensor, layer_idx: int, *args: Any, **kwargs: Any
    ) -> tuple[Tensor, Tensor]:
        if len(key_states) == 1:
            return super().update(key_states, value_states, layer_idx, *args, **kwargs)
        layer: Any = self.layers[layer_idx]
        return _after(layer.keys, key_states), _after(layer.values, value_states)


def _after(prefix: Tensor, rows: Tensor) -> Tensor:
    return torch.cat([prefix.expand(len(rows), -1, -1, -1), rows], dim=2)


class CachePeer:
    """One pass for the context, one for each role, then batches of price suffixes.

    It takes the benchmark's prompts: one context, and options of one token.
    """

    def __init__(self, network: Any, batch_size: int) -> None:
        self._network, self._batch_size = network, batch_size

    @torch.inference_mode()
    def score_tokens(self, continuations: Sequence[Continuation]) -> np.ndarray:
        prompts = sorted({tuple(each.tokens[:-1]) for each in continuations})
        cache = _SharedCache()
        context = self._cache_shared(prompts, cache)
        after: dict[Tokens, Tensor] = {}
        for _, role in groupby(prompts, key=lambda prompt: prompt[context]):
            after.update(self._suffixes(list(role), cache))
            _rewind(cache, context)
        picked = [after[tuple(tokens[:-1])][tokens[-1]] for tokens, _ in continuations]
        return torch.stack(picked).cpu().numpy()

    def _cache_shared(self, prompts: list[Tokens], cache: DynamicCache) -> int:
        known = cache.get_seq_length()
        shared = min(common_length(prompts[0], prompts[-1]), min(map(len, prompts)) - 1)
        if shared > known:
            self._forward([prompts[0][known:shared]], cache)
        return shared

    def _suffixes(
        self, prompts: list[Tokens], cache: DynamicCache
    ) -> Iterator[tuple[Tokens, Tensor]]:
        shared = self._cache_shared(prompts, cache)
        for _, group in groupby(sorted(prompts, key=len), key=len):
            alike = list(group)
            for part in even_slices(len(alike), self._batch_size):
                logits = self._forward([prompt[shared:] for prompt in alike[part]], cache)
                _rewind(cache, shared)
                yield from zip(alike[part], logits.float().log_softmax(-1), strict=True)

    def _forward(self, rows: Iterable[Tokens], cache: DynamicCache) -> Tensor:
        inputs = torch.tensor(rows, device=self._network.device)
        return self._network(inputs, cache=cache, logits_to_keep=1).logits[:, -1]


def _rewind(cache: DynamicCache, length: int) -> None:
    if excess := cache.get_seq_length() - length:
        cache.crop(-excess)


class MaskPeer:
    """The context without a mask, then the rest of the prefix tree in one densely masked pass."""

    def __init__(self, network: Any) -> None:
        self._network = network

    @torch.inference_mode()
    def score_tokens(self, continuations: Sequence[Continuation]) -> np.ndarray:
        tree, network = build_tree(continuations), self._network
        nodes = np.arange(len(tree.tokens))
        trunk = min(
            int((tree.ends == len(nodes))[tree.positions == nodes].sum()), tree.read_nodes[0]
        )
        read_nodes, rows = np.unique(tree.read_nodes, return_inverse=True)
        sees = visible_keys(tree, nodes[trunk:], nodes, None)[1]
        tokens, positions, kept, mask = (
            torch.as_tensor(array, device=network.device)
            for array in (tree.tokens[None], tree.positions[None], read_nodes - trunk, sees)
        )
        logits = network(
            tokens[:, trunk:],
            position_ids=positions[:, trunk:],
            attention_mask=torch.where(mask, 0, -torch.inf).to(network.dtype)[None, None],
            cache=network(tokens[:, :trunk], cache=DynamicCache(), logits_to_keep=1).cache,
            logits_to_keep=kept,
        ).logits[0]
        scores = logits.float().log_softmax(-1)[rows, tree.read_tokens]
        return np.bincount(tree.read_owners, scores.cpu().numpy())
