"""Seeded training on squared error, stopped early on the validation rows."""

import copy
import math

import numpy as np
import torch
from torch import nn

from mmarp.baselines.batching import map_in_fixed_shapes
from mmarp.baselines.features import Features
from mmarp.baselines.networks import NETWORKS

SEED = 0
BATCH_ROWS = 64
LEARNING_RATE = 2e-3
WEIGHT_DECAY = 0.1
MAX_EPOCHS = 50
PATIENCE = 6


def train(method: str, features: Features) -> nn.Module:
    """The network as it stood after the epoch with the least validation error."""
    with torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(SEED)
        network = NETWORKS[method](features.embedding_size)
        optimiser = torch.optim.AdamW(
            network.parameters(), LEARNING_RATE, weight_decay=WEIGHT_DECAY, fused=True
        )
        best, best_error, best_epoch = network, math.inf, 0
        for epoch in range(MAX_EPOCHS):
            _train_epoch(network, optimiser, features)
            outputs = predict(network, features, features.validation)
            targets = features.targets[torch.as_tensor(features.validation)]
            error = float(nn.functional.mse_loss(outputs, targets))
            if error < best_error:
                best, best_error, best_epoch = copy.deepcopy(network), error, epoch
            elif epoch - best_epoch >= PATIENCE:
                break
    return best


def _train_epoch(network: nn.Module, optimiser: torch.optim.Optimizer, features: Features) -> None:
    network.train()
    shuffled = features.training[torch.randperm(len(features.training)).numpy()]
    for rows in np.array_split(shuffled, math.ceil(len(shuffled) / BATCH_ROWS)):
        optimiser.zero_grad()
        nn.functional.mse_loss(network(features.batch(rows)), features.targets[rows]).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()


def predict(network: nn.Module, features: Features, rows: np.ndarray | None = None) -> torch.Tensor:
    """Standardised forecasts for these rows, or for all."""
    chosen = np.arange(len(features.targets)) if rows is None else rows
    network.eval()
    return map_in_fixed_shapes(
        lambda positions, width: network(features.batch(chosen[positions], width)),
        features.slot_counts[chosen],
    )
