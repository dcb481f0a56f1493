"""Prompts of the warehouse's shape, on generated headlines."""

import random

import numpy as np

from mmarp.scoring.tokens import PromptTokenizer

OPTIONS = [" more", " less"]
CONTEXT_TOKENS = {"short": 300, "long": 1500}
_HEADLINE_PARTS = (
    ("XYZ", "The company", "Its largest rival", "A key supplier", "The board", "An analyst"),
    ("reports", "denies", "warns of", "expects", "looks into", "plays down"),
    ("record sales", "a product recall", "higher costs", "a large order", "job cuts", "a merger"),
    ("in Europe", "this quarter", "after a long review", "despite weak demand", "for next year"),
)


def asset_day(
    tokenizer: PromptTokenizer, context_tokens: int, prices: int, seed: int = 0
) -> tuple[list[str], list[list[str]]]:
    """The prompts and options for one context, two roles and a grid of prices."""
    choose, news, size = random.Random(seed).choice, "", 0
    while size < context_tokens:
        line = f"- {' '.join(map(choose, _HEADLINE_PARTS))}.\n"
        news, size = news + line, size + len(tokenizer.encode([line])[0])
    prompts = [
        tokenizer.render(
            f"{news}\nXYZ last closed at $80.00. "
            f"You are a {role}. What is the stock worth after this news?",
            f"Compared with ${price:.2f}, the stock is now worth",
        )
        for role in ("buyer", "seller")
        for price in np.linspace(72, 88, prices)
    ]
    return prompts, [OPTIONS] * len(prompts)
