"""The path for any architecture: the model's own forward pass, reusing its cache where sound."""

import copy
import inspect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from mmarp.scoring.engine.families import rotary_switch
from mmarp.scoring.engine.torch_scorer import TorchScorer
from mmarp.scoring.loading.weights import stoppable
from mmarp.scoring.planning.prefixes import common_length, runs_sharing
from mmarp.scoring.planning.tokens import Continuation, PromptTokenizer, Tokens
from mmarp.scoring.planning.tree import even_slices

# A pass of its own costs about as much as this many tokens.
_PASS_TOKENS = 48


class _Known(NamedTuple):
    """The start that some sequences share, and the model's cache after it."""

    length: int = 0
    cache: Any = None


class _Float32Head(torch.nn.Module):
    def __init__(self, head: torch.nn.Module) -> None:
        super().__init__()
        # A copy, as the head may share its weights with the embeddings.
        self.head = copy.deepcopy(head).float()
        self.weight = self.head.weight

    def forward(self, states: Tensor) -> Tensor:
        return self.head(states.float())


class GeneralScorer(TorchScorer):
    def __init__(self, network: Any, tokenizer: PromptTokenizer) -> None:
        super().__init__(tokenizer, network)
        if network.dtype != torch.float32:
            network.set_output_embeddings(_Float32Head(network.get_output_embeddings()))
        self._network = network
        self._arguments = inspect.signature(network.forward).parameters
        self._switch = rotary_switch(network.config)
        # Each row of a batch holds its own copy of the context's cache, and counts in full.
        self.chunk_tokens = 16384
        self.reuses_cache = self._cache_is_sound()
        self.path = "general path" + ("" if self.reuses_cache else ", one prompt at a time")

    def _score_chunks(self, continuations: Sequence[Continuation]) -> np.ndarray:
        owners: dict[Tokens, list[int]] = defaultdict(list)
        for owner, continuation in enumerate(continuations):
            owners[tuple(continuation.tokens[:-1])].append(owner)
        longest = max(continuation.option_length for continuation in continuations)
        scores = np.empty(len(continuations))
        walk = self._branches if self.reuses_cache else self._batches
        with stoppable(self._network, self.stop):
            for sequence, logits in walk(sorted(owners), _Known(), longest):
                log_probabilities = logits.log_softmax(-1).cpu()
                for owner in owners[sequence]:
                    tokens, length = continuations[owner]
                    scores[owner] = log_probabilities[range(-length, 0), tokens[-length:]].sum()
        return scores

    def _branches(
        self, ordered: list[Tokens], known: _Known, count: int
    ) -> Iterator[tuple[Tokens, Tensor]]:
        """Caches what all share, and descends into each branch that shares enough besides."""
        common, lengths = common_length(ordered[0], ordered[-1]), list(map(len, ordered))
        shared = min(common, min(lengths) - count)
        is_worth_a_pass = (shared - known.length) * (len(ordered) - 1) >= _PASS_TOKENS
        if is_worth_a_pass and not shared <= self._switch < max(lengths):
            known = self._extended(known, ordered[0][:shared])
        rest = []
        for branch in (ordered[run] for run in runs_sharing(ordered, common + 1)):
            if sum(common_length(*pair) - known.length for pair in pairwise(branch)) < _PASS_TOKENS:
                rest += branch
            else:
                yield from self._branches(branch, known, count)
        yield from self._batches(rest, known, count)

    def _batches(
        self, sequences: list[Tokens], known: _Known, count: int
    ) -> Iterator[tuple[Tokens, Tensor]]:
        """Each sequence with its last `count` logits. A batch holds one length: no padding."""
        for length, group in groupby(sorted(sequences, key=len), key=len):
            alike = list(group)
            size = max(self.chunk_tokens // length, 1) if self.reuses_cache else 1
            for batch in (alike[part] for part in even_slices(len(alike), size)):
                logits = self._forward(batch, known, count, use_cache=bool(known.length)).logits
                yield from zip(batch, logits[:, -count:].float(), strict=True)

    def _extended(self, known: _Known, start: Tokens) -> _Known:
        return _Known(len(start), self._forward([start], known, 1, use_cache=True).cache)

    def _forward(self, rows: list[Tokens], known: _Known, count: int, **settings: Any) -> Any:
        inputs = torch.tensor([row[known.length :] for row in rows], device=self._network.device)
        if known.length:
            # Of the ways to repeat a cache, only this one reaches recurrent layers too.
            settings["cache"] = copy.deepcopy(known.cache)
            settings["cache"].reorder_cache(inputs.new_zeros(len(rows)))
        if "logits_to_keep" in self._arguments:
            settings["logits_to_keep"] = count
        return self._network(inputs, **settings)

    @torch.inference_mode()
    def _cache_is_sound(self) -> bool:
        """Not every recurrent model can copy a cache, or extend it by several tokens."""
        rows = [(*range(5, 16), last, 7, 9) for last in (3, 4)]
        try:
            known = self._extended(self._extended(_Known(), rows[0][:6]), rows[0][:11])
            cached = self._forward(rows, known, 2, use_cache=True).logits[:, -2:]
        except AttributeError, LookupError, RuntimeError, TypeError, ValueError:
            return False
        alone = self._forward(rows, _Known(), 2, use_cache=False).logits[:, -2:]
        tolerance = 1e-4 if self._network.dtype == torch.float32 else 0.05
        return bool((cached - alone).std() < tolerance * alone.std())
