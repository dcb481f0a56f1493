"""transformers at its quickest on these prompts: the prefix tree, under a mask."""

from typing import Any

import numpy as np
import torch
from transformers import DynamicCache

from harness.masked_peer import MaskedPeer


class TransformersPeer(MaskedPeer):
    def __init__(self, network: Any, opening: list[int], chunk_tokens: int) -> None:
        self._network = network
        super().__init__(opening, chunk_tokens)

    @torch.inference_mode()
    def forward(
        self,
        tokens: np.ndarray,
        positions: np.ndarray,
        sees: np.ndarray,
        read_rows: np.ndarray,
        past: Any,
        kept_keys: np.ndarray,
    ) -> tuple[torch.Tensor, Any]:
        network, cache = self._network, DynamicCache()
        ids, places, is_seen, read, kept = (
            torch.as_tensor(np.ascontiguousarray(array), device=network.device)
            for array in (tokens, positions, sees, read_rows, kept_keys)
        )
        for index, (keys, values) in enumerate(past or ()):
            cache.update(keys, values, index)
        logits = network(
            ids[None],
            position_ids=places[None],
            attention_mask=torch.where(is_seen, 0, -torch.inf).to(network.dtype)[None, None],
            cache=cache,
            logits_to_keep=read,
        ).logits[0]
        layers: list[Any] = cache.layers
        return logits, [(layer.keys[:, :, kept], layer.values[:, :, kept]) for layer in layers]
