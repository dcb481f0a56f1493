import numpy as np
import pytest
import torch
from harness.workload import asset_day
from scoring_cases import NEWS, assert_scores_as, branching_prompts, reference_scores
from tiny_models import FAST_FAMILIES, save_tiny_model, tiny_network
from transformers import AutoModelForCausalLM

from mmarp.scoring import linear, load_scorer
from mmarp.scoring.attention import plan_blocks
from mmarp.scoring.local import local_scorer
from mmarp.scoring.model_files import model_folder
from mmarp.scoring.tokens import PromptTokenizer
from mmarp.scoring.tree import build_tree, plan_chunks
from mmarp.scoring.tree_scorer import TreeScorer


@pytest.fixture(scope="module")
def tokenizer(tiny_llama):
    return PromptTokenizer(tiny_llama)


@pytest.mark.parametrize("family", FAST_FAMILIES)
def test_each_family_equals_the_plain_pass(family, tmp_path, monkeypatch):
    model = save_tiny_model(tmp_path, family)
    scorer = load_scorer(model, "float32")
    assert isinstance(scorer, TreeScorer)
    case = branching_prompts(scorer.tokenizer)
    expected = reference_scores(
        AutoModelForCausalLM.from_pretrained(model), scorer.tokenizer, *case
    )
    # The products that CUDA and Arm take.
    with monkeypatch.context() as patch:
        patch.setattr(linear, "uses_onednn", lambda _: False)
        plain = load_scorer(model, "float32").score(*case)
    np.testing.assert_allclose(plain, expected, rtol=0, atol=2e-4)
    for scorer.chunk_tokens in (1024, 50):
        np.testing.assert_allclose(scorer.score(*case), expected, rtol=0, atol=2e-4)


@pytest.mark.parametrize(
    ("family", "change"),
    [
        ("mistral", {"sliding_window": 25}),
        ("qwen2", {"sliding_window": 25}),
        ("gemma2", {"sliding_window": 25}),
        ("gemma2", {"attn_logit_softcapping": None}),
        ("gemma2", {"final_logit_softcapping": None}),
        ("llama3", {"rope_parameters": {"rope_type": "default", "rope_theta": 500.0}}),
    ],
)
def test_windows_caps_and_rope_scaling_move_the_scores(tokenizer, family, change):
    case = branching_prompts(tokenizer)
    usual, changed = (
        local_scorer(tiny_network(family, **settings), tokenizer).score(*case)[:, :2]
        for settings in ({}, change)
    )
    assert abs(usual - changed).max() > 0.01


def test_chunks_of_one_token_and_a_head_in_parts(tokenizer):
    scorer = local_scorer(tiny_network(), tokenizer)
    for scorer.chunk_tokens, count in ((1, 2), (4096, 300)):
        prompts = [f"The stock at {price}" for price in range(count)]
        options = [[" more"]] * count
        expected = reference_scores(tiny_network(), tokenizer, prompts[-2:], options[-2:])
        np.testing.assert_allclose(scorer.score(prompts, options)[-2:], expected, atol=2e-4)


@pytest.mark.parametrize("family", ["llama_biased", "qwen3", "gemma2"])
@pytest.mark.parametrize("is_onednn", [True, False])
def test_bfloat16_stays_close(tokenizer, family, is_onednn, monkeypatch):
    if not is_onednn:
        monkeypatch.setattr(linear, "uses_onednn", lambda _: False)
    case = [NEWS + "It is worth"], [[" more", " less"]]
    scores = local_scorer(tiny_network(family).bfloat16(), tokenizer).score(*case)
    expected = reference_scores(tiny_network(family), tokenizer, *case)
    np.testing.assert_allclose(scores, expected, atol=0.2)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
@pytest.mark.parametrize("family", [*FAST_FAMILIES, "gpt2"])
def test_cuda_equals_the_plain_pass(tokenizer, family):
    scorer = local_scorer(tiny_network(family).cuda(), tokenizer)
    assert_scores_as(scorer, tiny_network(family), 1e-3)


def test_smollm2_is_within_a_thousandth_of_a_nat():
    model = "HuggingFaceTB/SmolLM2-135M-Instruct"
    scorer = load_scorer(model, "float32")
    prompts = asset_day(scorer.tokenizer, context_tokens=10, prices=2)[0][1:3]
    options = [[" more", " Expensive"]] * 2
    network = AutoModelForCausalLM.from_pretrained(model_folder(model), dtype=torch.float32)
    expected = reference_scores(network, scorer.tokenizer, prompts, options)
    np.testing.assert_allclose(scorer.score(prompts, options), expected, rtol=0, atol=1e-3)
    assert scorer.tokenizer.render("News.", "It is") == (
        "<|im_start|>system\nYou are a helpful AI assistant named SmolLM, trained by Hugging Face"
        "<|im_end|>\n<|im_start|>user\nNews.<|im_end|>\n<|im_start|>assistant\nIt is"
    )


@pytest.mark.parametrize(("context_tokens", "prices"), [(100, 1000), (8000, 3)])
def test_chunks_and_keys_are_bounded_by_one_prompt(tokenizer, context_tokens, prices):
    continuations = tokenizer.continuations(*asset_day(tokenizer, context_tokens, prices))
    longest, tree = max(len(each.tokens) for each in continuations), build_tree(continuations)
    assert 8000 < len(tree.tokens) < longest + 40 * 2 * prices
    for chunk in plan_chunks(tree, 1024):
        nodes = np.arange(chunk.nodes.start, chunk.nodes.stop)
        assert len(nodes) <= 1024
        assert len(chunk.kept_keys) < longest
        assert len(chunk.keys) < longest + 1024
        for block in plan_blocks(tree, nodes, chunk.keys, None, torch.empty(0)):
            assert len(block.keys) < longest + 96
            assert len(block.mask) <= 64
