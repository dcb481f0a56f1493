"""Prompts of the warehouse's shapes, on generated headlines."""

import random
from typing import NamedTuple

import numpy as np

from mmarp.scoring.planning.tokens import PromptTokenizer

OPTIONS = [" more", " less"]
_HEADLINE_PARTS = (
    ("XYZ", "The company", "Its largest rival", "A key supplier", "The board", "An analyst"),
    ("reports", "denies", "warns of", "expects", "looks into", "plays down"),
    ("record sales", "a product recall", "higher costs", "a large order", "job cuts", "a merger"),
    ("in Europe", "this quarter", "after a long review", "despite weak demand", "for next year"),
)


class Shape(NamedTuple):
    contexts: int
    context_tokens: int
    prices: int
    roles: tuple[str, ...] = ("buyer", "seller")


# The first two have one context a day: a day that fills its budget, and quieter days.
SHAPES = {
    "full-day": Shape(1, 300, 5),
    "light-days": Shape(4, 40, 5),
    "headlines": Shape(16, 1, 3, ("buyer",)),
    "21-prices": Shape(1, 300, 21),
    "101-prices": Shape(1, 300, 101),
    "long-context": Shape(1, 1500, 21),
}


def workload(tokenizer: PromptTokenizer, shape: Shape) -> tuple[list[str], list[list[str]]]:
    """The prompts and their options. Every context has at least one headline."""
    choose, prompts = random.Random(0).choice, []
    for _ in range(shape.contexts):
        news, size = "", 0
        while size < shape.context_tokens:
            line = f"- {' '.join(map(choose, _HEADLINE_PARTS))}.\n"
            news, size = news + line, size + len(tokenizer.encode([line])[0])
        prompts += [
            tokenizer.render(
                f"News:\n{news}\nXYZ last closed at $80.00. "
                f"What is the stock worth after this news? You are a {role}.",
                f"Compared with ${price:.2f}, the stock is now worth",
            )
            for role in shape.roles
            for price in np.linspace(75.2, 84.8, shape.prices)
        ]
    return prompts, [OPTIONS] * len(prompts)
