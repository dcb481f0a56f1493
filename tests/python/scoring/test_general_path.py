import pytest
from scoring_cases import NEWS, assert_scores_as
from tiny_models import GENERAL_FAMILIES, save_tiny_model, tiny_network
from transformers import AutoModelForCausalLM

from mmarp.scoring import load_scorer
from mmarp.scoring.engine.general_scorer import GeneralScorer
from mmarp.scoring.engine.local import local_scorer
from mmarp.scoring.planning.tokens import PromptTokenizer


@pytest.mark.parametrize("family", GENERAL_FAMILIES)
def test_other_architectures_equal_the_plain_pass(family, tmp_path):
    model = save_tiny_model(tmp_path, family)
    scorer = load_scorer(model, "float32")
    assert isinstance(scorer, GeneralScorer)
    assert scorer.reuses_cache or family == "recurrent"
    assert_scores_as(scorer, AutoModelForCausalLM.from_pretrained(model))


@pytest.mark.parametrize("family", ["gpt2", "qwen3_5", "lfm2"])
@pytest.mark.parametrize("repeats", [2, 20])
def test_each_context_goes_through_the_model_once(tiny_llama, family, repeats):
    network, sizes = tiny_network(family), []
    scorer = local_scorer(network, PromptTokenizer(tiny_llama))
    network.register_forward_pre_hook(lambda _, inputs: sizes.append(inputs[0].numel()))
    contexts = ["Oil. " + NEWS * repeats, "Oil fell. " + NEWS * repeats, "Rates. " + NEWS, ""]
    prompts = [scorer.tokenizer.render(news, f"At {n}") for news in contexts for n in range(10)]
    scorer.score(prompts, [[" more"]] * len(prompts))
    assert sum(sizes) < 0.15 * sum(map(len, scorer.tokenizer.encode(prompts)))
    assert scorer.setup == "cpu, float32, general path"


def test_a_model_whose_cache_misleads_runs_a_prompt_at_a_time_and_says_so(tiny_llama):
    network = tiny_network("gpt2")
    network.register_forward_pre_hook(
        lambda _, inputs, settings: (inputs, settings | {"cache": None}), with_kwargs=True
    )
    scorer = local_scorer(network, PromptTokenizer(tiny_llama))
    assert scorer.setup == "cpu, float32, general path, one prompt at a time"
    assert_scores_as(scorer, tiny_network("gpt2"))
