"""Attention over a prefix tree, in blocks of queries that each gather only their ancestors."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from mmarp.scoring.planning.tree import Tree, visible_keys


class Block(NamedTuple):
    """The heads that share a key head count as further queries, so each repeats its mask row."""

    queries: slice
    keys: Tensor
    mask: Tensor


def plan_blocks(
    tree: Tree, queries: np.ndarray, keys: np.ndarray, window: int | None, group: int, like: Tensor
) -> list[Block]:
    # A CPU pays for every masked score, so its blocks are small; a GPU wants few, large kernels.
    size = 64 if like.is_cpu else 512
    blocks = []
    for start in range(0, len(queries), size):
        rows = slice(start, start + size)
        used, sees = visible_keys(tree, queries[rows], keys, window)
        # Fused kernels want whole vectors of keys.
        padding = -len(used) % 8
        used, sees = np.pad(used, (0, padding), "edge"), np.pad(sees, ((0, 0), (0, padding)))
        is_seen = torch.as_tensor(np.ascontiguousarray(sees), device=like.device)
        mask = torch.where(is_seen, 0.0, -torch.inf).to(like).repeat_interleave(group, dim=0)
        blocks.append(Block(rows, torch.as_tensor(used, device=like.device), mask))
    return blocks


def attend(
    queries: Tensor, keys_values: Tensor, blocks: list[Block], scale: float, cap: float | None
) -> Tensor:
    """Queries (token, head, dim) over keys and values (token, 2, key head, dim).

    Scores are never rounded below float32: with keys as large as Qwen2's, that ruins them.
    """
    count, heads, dim = queries.shape
    key_heads = keys_values.shape[2]
    result = keys_values.new_empty(count, key_heads, heads // key_heads, dim)
    by_head = queries.view(result.shape).transpose(0, 1)
    by_head = by_head.new_empty(by_head.shape, dtype=result.dtype).copy_(by_head)
    for block in blocks:
        rows = by_head[:, block.queries].view(1, key_heads, -1, dim)
        keys, values = keys_values.index_select(0, block.keys).permute(1, 2, 0, 3).split(1)
        if cap:
            # No fused kernel takes a cap.
            scores = (rows.float() @ keys.float().mT).mul_(scale / cap).tanh_().mul_(cap)
            mixed = scores.add_(block.mask).softmax(-1).to(values.dtype) @ values
        else:
            mixed = functional.scaled_dot_product_attention(
                rows, keys, values, block.mask, scale=scale
            )
        result[block.queries] = mixed[0].unflatten(1, (-1, result.shape[2])).transpose(0, 1)
    return result.view(count, -1)
