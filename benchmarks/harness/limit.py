"""The arithmetic that a tree needs, and the rate at which this machine can do it."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor

from mmarp.scoring.engine.int8 import PackedWeight
from mmarp.scoring.engine.linear import Projection, float_linear
from mmarp.scoring.loading.hardware import best_device, float_dtype
from mmarp.scoring.planning.tree import Tree

HOW_COUNTED = (
    "Operations are 2 per weight and token, for the products of our pass: every layer on "
    "every tree token, except that the last layer's output projection and MLP, and the head, run "
    "only where an option is read. Attention, norms and activations count as nothing."
)


def tree_flops(config: Any, tree: Tree, known: int) -> float:
    width = config.hidden_size
    head_dim = getattr(config, "head_dim", None) or width // config.num_attention_heads
    qkv = width * head_dim * (config.num_attention_heads + 2 * config.num_key_value_heads)
    rest = width * (head_dim * config.num_attention_heads + 3 * config.intermediate_size)
    per_token = config.num_hidden_layers * (qkv + rest) - rest
    per_read = rest + width * config.vocab_size
    return 2.0 * (
        per_token * (len(tree.tokens) - known) + per_read * len(np.unique(tree.read_nodes))
    )


@torch.inference_mode()
def product_rate(config: Any, dtype: str) -> float:
    """The most operations a second of a lone product, of the model's width, in our precision."""
    device = best_device()
    shape = min(config.intermediate_size, 2048 if device == "cpu" else 2**20), config.hidden_size
    rows = torch.randn(1024 if device == "cpu" else 8192, shape[1], device=device)
    if device == "cpu" and dtype in ("auto", "int8"):
        packed = PackedWeight(torch.ones(shape, dtype=torch.int8), torch.ones(shape[0]))
        product = partial(packed.times, rows.to(torch.uint8))
    else:
        rows = rows.to(getattr(torch, float_dtype(dtype, device)))
        linear = float_linear([Projection(torch.randn(shape).to(rows))])

        def product() -> Tensor:
            return next(linear(rows))

    return 2 * rows.numel() * shape[0] / _least_seconds(product)


def _least_seconds(product: Callable[[], Tensor]) -> float:
    seconds = []
    for _ in range(30):
        start = time.perf_counter()
        # Reading a value waits for a GPU to finish.
        product()[0, 0].item()
        seconds.append(time.perf_counter() - start)
    return min(seconds)
