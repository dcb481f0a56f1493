"""What lets an engine that takes a mask and a cache compute each tree token once, as we do."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from mmarp.scoring.planning.tokens import Continuation
from mmarp.scoring.planning.tree import build_tree, plan_chunks, visible_keys


class MaskedPeer:
    """Runs the prefix tree in masked chunks, after the cached opening that all prompts have."""

    def __init__(self, opening: list[int], chunk_tokens: int) -> None:
        self._known, self._chunk_tokens = len(opening), chunk_tokens
        nodes = np.arange(len(opening))
        causal = nodes <= nodes[:, None]
        _, self._opening = self.forward(np.array(opening), nodes, causal, nodes[-1:], None, nodes)

    def forward(
        self,
        tokens: np.ndarray,
        positions: np.ndarray,
        sees: np.ndarray,
        read_rows: np.ndarray,
        past: Any,
        kept_keys: np.ndarray,
    ) -> tuple[torch.Tensor, Any]:
        """The logits of `read_rows`, and the cache of `kept_keys`."""
        raise NotImplementedError

    def prepare(self, continuations: Sequence[Continuation]) -> None:
        """Work that stays out of the timing."""

    def score_tokens(self, continuations: Sequence[Continuation]) -> np.ndarray:
        tree, past, scores = build_tree(continuations), self._opening, []
        for chunk in plan_chunks(tree, self._chunk_tokens, self._known):
            nodes = np.arange(chunk.nodes.start, chunk.nodes.stop)
            read_nodes, rows = np.unique(tree.read_nodes[chunk.reads], return_inverse=True)
            sees = visible_keys(tree, nodes, chunk.keys, None)[1]
            inputs = tree.tokens[nodes], tree.positions[nodes], sees
            read_rows = read_nodes - nodes[0] if len(rows) else np.zeros(1, int)
            logits, past = self.forward(*inputs, read_rows, past, chunk.kept_keys)
            log_probabilities = logits.float().log_softmax(-1)
            scores.append(log_probabilities[rows, tree.read_tokens[chunk.reads]].cpu().numpy())
        return np.bincount(tree.read_owners, np.concatenate(scores))
