"""The paper's section 3.2: a crowd of sampled agents converges on the token probabilities."""

import numpy as np
import torch

from mmarp.scoring import load_scorer
from mmarp.scoring.loading.weights import load_model

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def test_the_share_of_sampled_buyers_converges_on_the_scored_probability():
    scorer = load_scorer(MODEL, "float32")
    prompt = scorer.tokenizer.render(
        "XYZ held its meeting. Will its stock go up or down?", "It will go"
    )
    options = [" up", " down"]
    [scores] = np.exp(scorer.score([prompt], [options]))
    probability = scores[0] / scores.sum()
    assert 0.05 < probability < 0.95

    [ids, [up], [down]] = scorer.tokenizer.encode([prompt, *options])
    with torch.inference_mode():
        logits = load_model(MODEL, "float32")(torch.tensor([ids])).logits[0, -1].cpu()
    # Agents sample from the whole vocabulary; those who give neither answer do not trade.
    seeded = torch.Generator().manual_seed(0)
    answers = torch.multinomial(logits.softmax(-1), 1_000_000, replacement=True, generator=seeded)
    buys = (answers[(answers == up) | (answers == down)] == up).double()
    for agents in (100, 3_000, 100_000):
        assert len(buys) >= agents
        assert abs(buys[:agents].mean() - probability) < 4 * (0.25 / agents) ** 0.5
