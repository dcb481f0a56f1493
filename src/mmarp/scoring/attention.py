"""Attention over a prefix tree, in blocks of queries that each gather only their ancestors."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from mmarp.scoring.linear import batched_product
from mmarp.scoring.tree import Tree, visible_keys


@dataclass(frozen=True)
class Block:
    queries: slice
    keys: Tensor
    # Every query sees the keys before this one, so the mask covers only the rest.
    first_masked: int
    mask: Tensor


def plan_blocks(
    tree: Tree, queries: np.ndarray, keys: np.ndarray, window: int | None, like: Tensor
) -> list[Block]:
    # A CPU block's scores should fit its cache; a GPU wants few, large kernels.
    size = 64 if like.is_cpu else 512
    blocks = []
    for start in range(0, len(queries), size):
        rows = slice(start, start + size)
        used, sees = visible_keys(tree, queries[rows], keys, window)
        # oneDNN compiles a kernel per shape, so hidden padding keys make shapes recur.
        padding = -len(used) % 32
        used, sees = np.pad(used, (0, padding), "edge"), np.pad(sees, ((0, 0), (0, padding)))
        first_masked = int(sees.all(axis=0).argmin()) // 32 * 32
        additive = np.ascontiguousarray(np.where(sees[:, None, first_masked:], 0, -np.inf))
        mask = torch.from_numpy(additive).to(like)
        blocks.append(Block(rows, torch.from_numpy(used).to(like.device), first_masked, mask))
    return blocks


def attend(queries: Tensor, keys_values: Tensor, blocks: list[Block], cap: float | None) -> Tensor:
    """Scaled queries (token, key head, group, dim) over keys and values (2 x head, key, dim)."""
    _, heads, group, dim = queries.shape
    mixed = torch.empty(queries.shape, dtype=keys_values.dtype, device=queries.device)
    for block in blocks:
        keys, values = keys_values.index_select(1, block.keys).chunk(2)
        rows = queries[block.queries].transpose(0, 1)
        rows = rows.to(keys.dtype, memory_format=torch.contiguous_format).reshape(heads, -1, dim)
        scores = batched_product(rows, keys.mT)
        if cap:
            scores.div_(cap).tanh_().mul_(cap)
        scores.unflatten(1, (-1, group))[..., block.first_masked :].add_(block.mask)
        weighted = batched_product(torch.softmax(scores, -1, out=scores), values)
        mixed[block.queries] = weighted.unflatten(1, (-1, group)).transpose(0, 1)
    return mixed.flatten(1)
