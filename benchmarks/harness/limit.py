"""The arithmetic that a tree needs, and the rate at which this machine can do it."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor

from mmarp.scoring.linear import Linear
from mmarp.scoring.tree import Tree

HOW_COUNTED = (
    "FLOPs are 2 per weight and token, for the products that our pass performs: every layer on "
    "every tree token, except that the last layer's output projection and MLP, and the head, run "
    "only where an option is read. Attention, norms and activations count as nothing."
)


def tree_flops(config: Any, tree: Tree) -> float:
    width = config.hidden_size
    head_dim = getattr(config, "head_dim", None) or width // config.num_attention_heads
    qkv = width * head_dim * (config.num_attention_heads + 2 * config.num_key_value_heads)
    rest = width * (head_dim * config.num_attention_heads + 3 * config.intermediate_size)
    per_token = config.num_hidden_layers * (qkv + rest) - rest
    per_read = rest + width * config.vocab_size
    return 2.0 * (per_token * len(tree.tokens) + per_read * len(np.unique(tree.read_nodes)))


@torch.inference_mode()
def product_rate(config: Any, dtype: str) -> float:
    """The best FLOP/s of the model's widest layer alone, by torch's kernel or by ours."""
    is_cuda = torch.cuda.is_available()
    random = partial(torch.randn, dtype=getattr(torch, dtype), device="cuda" if is_cuda else "cpu")
    weight = random(config.intermediate_size, config.hidden_size)
    products = (Linear(weight), partial(torch.nn.functional.linear, weight=weight))
    return max(
        2 * count * weight.numel() / _least_seconds(product, random(count, config.hidden_size))
        for product in products
        for count in ((4096, 16384) if is_cuda else (512, 1024))
    )


def _least_seconds(product: Callable[[Tensor], Tensor], rows: Tensor) -> float:
    seconds = []
    for _ in range(8):
        start = time.perf_counter()
        # Reading a value waits for a GPU to finish.
        product(rows)[0, 0].item()
        seconds.append(time.perf_counter() - start)
    return min(seconds)
