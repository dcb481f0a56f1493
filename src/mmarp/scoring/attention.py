"""Attention over a prefix tree, in blocks of queries that each gather only their ancestors."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from mmarp.scoring.linear import batched_product
from mmarp.scoring.tree import Tree, visible_keys


@dataclass(frozen=True)
class Block:
    keys: Tensor
    # Every query sees the keys before this one, so the mask covers only the rest.
    first_masked: int
    mask: Tensor


def plan_blocks(
    tree: Tree, queries: np.ndarray, keys: np.ndarray, window: int | None, like: Tensor
) -> list[Block]:
    """oneDNN compiles a kernel per shape, so queries and keys are padded to make shapes recur."""
    # A CPU block's scores should fit its cache; a GPU wants few, large kernels.
    size = 64 if like.is_cpu else 512
    blocks = []
    for start in range(0, len(queries), size):
        rows = queries[start : start + size]
        used, sees = visible_keys(tree, np.pad(rows, (0, size - len(rows)), "edge"), keys, window)
        padding = -len(used) % 32
        used, sees = np.pad(used, (0, padding), "edge"), np.pad(sees, ((0, 0), (0, padding)))
        first_masked = int(sees.all(axis=0).argmin()) // 32 * 32
        additive = np.ascontiguousarray(np.where(sees[:, first_masked:], 0, -np.inf))
        mask = torch.from_numpy(additive).to(like)
        blocks.append(Block(torch.from_numpy(used).to(like.device), first_masked, mask))
    return blocks


def attend(queries: Tensor, keys_values: Tensor, blocks: list[Block], cap: float | None) -> Tensor:
    """Scaled queries (token, key head, group, dim) over keys then values (2 x head, key, dim)."""
    count, heads, group, dim = queries.shape
    size = len(blocks[0].mask)
    by_token = keys_values.new_zeros(len(blocks), size, heads, group, dim)
    by_token.flatten(0, 1)[:count] = queries
    # Reordered once, and overwritten with the results: small copies per block cost far more.
    by_head = by_token.permute(0, 2, 3, 1, 4).contiguous()
    for block, rows in zip(blocks, by_head.flatten(2, 3), strict=True):
        keys, values = keys_values.index_select(1, block.keys).chunk(2)
        scores = batched_product(rows, keys.mT)
        if cap:
            scores.div_(cap).tanh_().mul_(cap)
        scores.view(heads * group, size, -1)[..., block.first_masked :].add_(block.mask)
        batched_product(torch.softmax(scores, -1, out=scores), values, out=rows)
    return by_token.copy_(by_head.permute(0, 3, 1, 2, 4)).view(-1, heads * group * dim)[:count]
