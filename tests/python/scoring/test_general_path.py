import pytest
from scoring_cases import NEWS, assert_scores_as
from tiny_models import GENERAL_FAMILIES, save_tiny_model, tiny_network
from transformers import AutoModelForCausalLM

from mmarp.scoring import load_scorer
from mmarp.scoring.general_scorer import GeneralScorer
from mmarp.scoring.local import local_scorer
from mmarp.scoring.tokens import PromptTokenizer


@pytest.mark.parametrize("family", GENERAL_FAMILIES)
def test_other_architectures_equal_the_plain_pass(family, tmp_path):
    model = save_tiny_model(tmp_path, family)
    scorer = load_scorer(model, "float32")
    assert isinstance(scorer, GeneralScorer)
    assert scorer.reuses_cache or family in ("recurrent", "dynamic_rope")
    assert_scores_as(scorer, AutoModelForCausalLM.from_pretrained(model))


def test_rope_that_switches_between_a_context_and_its_end(tiny_llama):
    rope = {"rope_type": "longrope", "factor": 4.0, "original_max_position_embeddings": 145}
    rope |= {"short_factor": [1.0] * 4, "long_factor": [4.0] * 4}
    scorer = local_scorer(tiny_network(rope_parameters=rope), PromptTokenizer(tiny_llama))
    assert not scorer.reuses_cache
    assert_scores_as(scorer, tiny_network(rope_parameters=rope))


def test_a_short_prompt_does_not_end_the_sharing_of_long_ones(tiny_llama):
    network, sizes = tiny_network("gpt2"), []
    scorer = local_scorer(network, PromptTokenizer(tiny_llama))
    network.register_forward_pre_hook(lambda _, inputs: sizes.append(inputs[0].numel()))
    contexts = ["Oil. " + NEWS * 20, "Rates. " + NEWS * 20, ""]
    prompts = [scorer.tokenizer.render(news, f"At {n}") for news in contexts for n in range(10)]
    scorer.score(prompts, [[" more"]] * len(prompts))
    assert sum(sizes) < 0.15 * sum(map(len, scorer.tokenizer.encode(prompts)))
