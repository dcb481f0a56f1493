"""Sentence embeddings: the mean of an encoder's token states, at unit length."""

from collections.abc import Set
from typing import NamedTuple

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer
from transformers.utils import logging

from mmarp.baselines.batching import map_in_fixed_shapes
from mmarp.scoring.loading.hardware import float_dtype, on_best_device
from mmarp.scoring.loading.model_files import model_folder

MAX_TOKENS = 256


class Embeddings(NamedTuple):
    """Each text's row in `vectors`. Row 0 is zeros and stands for no text."""

    rows: dict[str, int]
    vectors: torch.Tensor


def embed(texts: Set[str], model: str) -> Embeddings:
    if not texts:
        return Embeddings({}, torch.zeros(1, 1))
    return on_best_device(lambda device: _embed_on(device, texts, model))


def _embed_on(device: str, texts: Set[str], model: str) -> Embeddings:
    logging.disable_progress_bar()
    folder = model_folder(model)
    tokenizer = AutoTokenizer.from_pretrained(folder)
    encoder = AutoModel.from_pretrained(folder, dtype=float_dtype("auto", device)).to(device)
    ordered = sorted(texts)
    tokens = tokenizer(ordered, truncation=True, max_length=MAX_TOKENS)["input_ids"]

    def pooled(positions: np.ndarray, width: int) -> torch.Tensor:
        rows = [tokens[position] for position in positions]
        padded = torch.tensor([row + [-1] * (width - len(row)) for row in rows], device=device)
        is_token = padded >= 0
        states = encoder(input_ids=padded.clamp(min=0), attention_mask=is_token).last_hidden_state
        return torch.nn.functional.normalize((states.float() * is_token[..., None]).sum(1)).cpu()

    vectors = map_in_fixed_shapes(pooled, [len(row) for row in tokens])
    return Embeddings(
        {text: row for row, text in enumerate(ordered, start=1)},
        torch.cat([torch.zeros_like(vectors[:1]), vectors]),
    )
