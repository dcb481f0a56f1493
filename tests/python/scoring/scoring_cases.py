"""Prompts that branch in every way, and their scores by the plain forward pass."""

import numpy as np
from harness.reference import plain_scores

from mmarp.scoring.planning.tokens import Continuation

NEWS = "Shares rose after profits beat forecasts, and fell when sales missed them. "
# One token; several that begin with the same one; several that begin otherwise.
OPTIONS = [" more", " moreover", " morel", " less", " Quiz"]


def branching_prompts(tokenizer):
    """Three contexts, then a repeat, a prompt that continues another and a one-token prompt."""
    prompts = [
        tokenizer.render(f"{news}You are a {role}.", f"Compared with ${price}, it is worth")
        for news in (NEWS * 8, "Oil supply was cut. " + NEWS * 2, "")
        for role in ("buyer", "seller")
        for price in ("9.5", "101.25")
    ]
    prompts += [prompts[0], prompts[1] + " more", "a"]
    return prompts, [OPTIONS[: 2 + number % 4] for number in range(len(prompts))]


def reference_scores(network, tokenizer, prompts, options):
    """Shares no tokenising or table-filling code with the scorer."""

    def encode(text):
        return tokenizer.tokenizer.encode(text, add_special_tokens=False)

    table = np.full((len(prompts), max(map(len, options))), -np.inf)
    for row, prompt, choices in zip(table, prompts, options, strict=True):
        wholes, known = [encode(prompt + choice) for choice in choices], len(encode(prompt))
        row[: len(choices)] = plain_scores(
            network, [Continuation(ids, len(ids) - known) for ids in wholes]
        )
    return table


def assert_scores_as(scorer, network, tolerance=2e-4):
    case = branching_prompts(scorer.tokenizer)
    expected = reference_scores(network, scorer.tokenizer, *case)
    np.testing.assert_allclose(scorer.score(*case), expected, rtol=0, atol=tolerance)
