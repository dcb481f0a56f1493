"""The slow, obvious scorer that every other is checked against."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from mmarp.scoring.planning.tokens import Continuation


@torch.inference_mode()
def plain_scores(network: Any, continuations: Sequence[Continuation]) -> np.ndarray:
    """One forward pass of the transformers model for each option."""
    scores = []
    for tokens, length in continuations:
        inputs = torch.tensor([tokens[:-1]], device=network.device)
        logits = network(inputs, use_cache=False, logits_to_keep=length).logits[0, -length:]
        scores.append(logits.float().log_softmax(-1)[range(length), tokens[-length:]].sum().item())
    return np.array(scores)
