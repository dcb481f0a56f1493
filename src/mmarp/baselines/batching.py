"""Batches in which no item's result depends on the others."""

from collections.abc import Callable, Sequence

import numpy as np
import torch

WIDTH_STEP = 4
BATCH_SLOTS = 1024


@torch.no_grad()
def map_in_fixed_shapes(
    compute: Callable[[np.ndarray, int], torch.Tensor], lengths: Sequence[int] | np.ndarray
) -> torch.Tensor:
    """The results of `compute(positions, padded_width)` for all items, in their order.

    Rounding varies with a batch's shape, and training magnifies it. Here an item's own length
    sets the shape, and repeats fill a short batch, so later data cannot move an earlier forecast.
    """
    widths = (np.asarray(lengths) + WIDTH_STEP - 1) // WIDTH_STEP * WIDTH_STEP
    results = []
    for width in np.unique(widths).tolist():
        members = np.flatnonzero(widths == width)
        size = max(1, BATCH_SLOTS // width)
        for batch in np.split(members, range(size, len(members), size)):
            results.append(compute(np.resize(batch, size), width)[: len(batch)])
    return torch.cat(results)[np.argsort(np.argsort(widths, kind="stable"))]
