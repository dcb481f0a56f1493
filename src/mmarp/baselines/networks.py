"""The three architectures of the paper's Appendix B, each ending in one regression output.

The appendix names each model and its inputs but gives no sizes. These are small because a few
years of daily returns make only thousands of rows.
"""

import torch
from torch import nn

from mmarp.baselines import DEEP_METHODS
from mmarp.baselines.features import Batch

HIDDEN = 32
DROPOUT = 0.1


def _text_projection(embedding_size: int) -> nn.Module:
    return nn.Sequential(nn.Linear(embedding_size, HIDDEN), nn.Dropout(DROPOUT))


class Lstm(nn.Module):
    """An LSTM over past returns, with the mean of the day's texts beside each of them."""

    def __init__(self, embedding_size: int) -> None:
        super().__init__()
        self.project = _text_projection(embedding_size)
        self.lstm = nn.LSTM(HIDDEN + 2, HIDDEN, batch_first=True)
        self.head = nn.Linear(HIDDEN, 1)

    def forward(self, batch: Batch) -> torch.Tensor:
        text_counts = batch.is_present[:, 1:].sum(1, keepdim=True)
        day = self.project(batch.texts.sum(1) / text_counts.clamp(min=1))
        repeated = day[:, None].expand(-1, batch.past_returns.shape[1], -1)
        states, _ = self.lstm(torch.cat([repeated, batch.past_returns], dim=-1))
        return self.head(states[:, -1])[:, 0]


class _AttentiveGru(nn.Module):
    """A GRU whose states are averaged with learned weights."""

    def __init__(self, input_size: int) -> None:
        super().__init__()
        self.gru = nn.GRU(input_size, HIDDEN, batch_first=True)
        self.relevance = nn.Sequential(nn.Linear(HIDDEN, HIDDEN), nn.Tanh(), nn.Linear(HIDDEN, 1))

    def forward(self, steps: torch.Tensor, is_present: torch.Tensor | None = None) -> torch.Tensor:
        states, _ = self.gru(steps)
        relevance = self.relevance(states)
        if is_present is not None:
            relevance = relevance.masked_fill(~is_present[..., None], -torch.inf)
        return (relevance.softmax(1) * states).sum(1)


class GruAttention(nn.Module):
    """One attentive GRU over the day's texts and another over past returns."""

    def __init__(self, embedding_size: int) -> None:
        super().__init__()
        self.project = _text_projection(embedding_size)
        self.read_texts = _AttentiveGru(HIDDEN)
        self.read_returns = _AttentiveGru(2)
        self.head = nn.Sequential(nn.Linear(2 * HIDDEN, HIDDEN), nn.Tanh(), nn.Linear(HIDDEN, 1))

    def forward(self, batch: Batch) -> torch.Tensor:
        texts = self.read_texts(self.project(batch.texts), batch.is_present)
        return self.head(torch.cat([texts, self.read_returns(batch.past_returns)], dim=-1))[:, 0]


class Transformer(nn.Module):
    """Self-attention across the day's texts, read out at the empty first slot.

    It sees no returns: the appendix keeps the time series only for the other two.
    """

    def __init__(self, embedding_size: int) -> None:
        super().__init__()
        self.project = _text_projection(embedding_size)
        self.encoder = nn.TransformerEncoderLayer(
            HIDDEN, 4, 2 * HIDDEN, DROPOUT, batch_first=True, norm_first=True
        )
        self.head = nn.Linear(HIDDEN, 1)

    def forward(self, batch: Batch) -> torch.Tensor:
        states = self.encoder(self.project(batch.texts), src_key_padding_mask=~batch.is_present)
        return self.head(states[:, 0])[:, 0]


NETWORKS = dict(zip(DEEP_METHODS, (Lstm, GruAttention, Transformer), strict=True))
