import numpy as np
import pytest
import torch
from harness.workload import Shape, workload
from scoring_cases import NEWS, assert_scores_as, branching_prompts, reference_scores
from tiny_models import FAST_FAMILIES, randomised, save_tiny_model, tiny_network
from transformers import AutoModelForCausalLM, Gemma3Config

from mmarp.scoring import load_scorer
from mmarp.scoring.base import Batch
from mmarp.scoring.engine import decoder, linear
from mmarp.scoring.engine.attention import attend, plan_blocks
from mmarp.scoring.engine.local import local_scorer
from mmarp.scoring.engine.tree_scorer import TreeScorer
from mmarp.scoring.loading.model_files import model_folder
from mmarp.scoring.planning.tokens import Continuation, PromptTokenizer
from mmarp.scoring.planning.tree import build_tree, plan_chunks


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
    for vectors in ("AVX2", "AVX512"):
        monkeypatch.setattr(linear, "cpu_vectors", lambda vectors=vectors: vectors)
        scores = load_scorer(model, "float32").score(*case)
        np.testing.assert_allclose(scores, expected, rtol=0, atol=2e-4)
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
        ("gemma3", {"sliding_window": 25}),
        ("olmo3", {"sliding_window": 25}),
        ("phi4", {"sliding_window": 25}),
        ("phi4", {"original_max_position_embeddings": 4096}),
        ("smollm3", {"no_rope_layers": [1, 1, 1]}),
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


def test_gemma3_inside_its_wrapper_for_images(tokenizer):
    vision = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}
    config = Gemma3Config(text_config=tiny_network("gemma3").config, vision_config=vision)
    scorer = local_scorer(randomised(config), tokenizer)
    assert isinstance(scorer, TreeScorer)
    assert_scores_as(scorer, randomised(config))


def test_an_mlp_in_strips(tokenizer, monkeypatch):
    monkeypatch.setattr(decoder, "_STRIP_NEURONS", 20)
    monkeypatch.setattr(decoder, "_STRIP_UNIT", 10)
    for family in ("llama_biased", "gemma2"):
        assert_scores_as(local_scorer(tiny_network(family), tokenizer), tiny_network(family))


def test_a_missing_private_operator_is_passed_over(tokenizer, monkeypatch):
    monkeypatch.setattr(linear, "cpu_vectors", lambda: "AVX512")
    monkeypatch.setattr(torch.ops, "mkldnn", object())
    assert_scores_as(local_scorer(tiny_network(), tokenizer), tiny_network())


def watched(tokenizer, monkeypatch):
    """A scorer, and the tokens that go through it."""
    scorer, embedded = local_scorer(tiny_network(), tokenizer), []
    embed = scorer._model.embed
    monkeypatch.setattr(scorer._model, "embed", lambda ids: embedded.extend(ids) or embed(ids))
    return scorer, embedded


def test_the_chat_formats_opening_is_computed_once(tokenizer, monkeypatch):
    scorer, embedded = watched(tokenizer, monkeypatch)
    prompt = tokenizer.render(NEWS, "It is")
    # The second prompt ends inside the opening.
    for case in (([prompt], [[" more"]]), (["<|start|>u"], [[" more"]])):
        expected = reference_scores(tiny_network(), tokenizer, *case)
        np.testing.assert_allclose(scorer.score(*case), expected, atol=2e-4)
    assert len(embedded) == len(tokenizer.encode([prompt])[0]) - len(tokenizer.opening) + 1
    assert len(tokenizer.opening) > 2


def test_batches_pay_once_for_the_start_that_they_share(tokenizer, monkeypatch):
    scorer, embedded = watched(tokenizer, monkeypatch)
    prompts = [tokenizer.render(NEWS, f"At {price} it is") for price in range(1, 7)]
    options = [[" more"]] * 6
    scorer.score(prompts, options)
    in_one_call = len(embedded)
    for number in range(3):
        scorer.score_batch(Batch(number, prompts[2 * number :][:2], options[:2]))
    assert len(embedded) == 2 * in_one_call


def test_a_lone_call_reuses_nothing_of_earlier_work(tokenizer, monkeypatch):
    scorer, embedded = watched(tokenizer, monkeypatch)
    case = [tokenizer.render(NEWS, "It is")], [[" more"]]
    scorer.score_batch(Batch(0, *case))
    first = len(embedded)
    for _ in range(2):
        scorer.score_tokens(tokenizer.continuations(*case))
    assert len(embedded) == 3 * first


@pytest.mark.parametrize("family", FAST_FAMILIES)
def test_a_batch_is_right_whatever_came_before_it(tokenizer, family):
    scorer = local_scorer(tiny_network(family), tokenizer)
    prompts, options = branching_prompts(tokenizer)
    expected = reference_scores(tiny_network(family), tokenizer, prompts, options)
    rows = [*range(len(prompts))]
    for scorer.chunk_tokens in (1024, 20):
        for row in (*rows, *reversed(rows)):
            chosen = slice(row, row + 2)
            scores = scorer.score_batch(Batch(row, prompts[chosen], options[chosen])).scores
            np.testing.assert_allclose(scores, expected[chosen, : scores.shape[1]], atol=2e-4)


@pytest.mark.parametrize("cap", [None, 5000.0])
def test_bfloat16_attention_is_right_with_keys_as_large_as_qwen2s(cap):
    tree, nodes = build_tree([Continuation([1] * 201, 1)]), np.arange(200)
    generator = torch.Generator().manual_seed(0)
    queries = torch.randn(200, 4, 64, generator=generator).bfloat16()
    keys_values = torch.randn(200, 2, 2, 64, generator=generator)
    keys_values[:, 0, :, :16] += 175
    keys_values = keys_values.bfloat16()
    keys, values = keys_values.double().repeat_interleave(2, dim=2).permute(1, 2, 0, 3)
    scores = queries.double().transpose(0, 1) @ keys.mT / 8
    scores = cap * (scores / cap).tanh() if cap else scores
    weights = (scores + torch.full((200, 200), -torch.inf).triu(1)).softmax(-1)
    expected = (weights @ values).transpose(0, 1).flatten(1)

    blocks = plan_blocks(tree, nodes, nodes, None, 2, keys_values)
    mixed = attend(queries, keys_values, blocks, 1 / 8, cap)
    assert (mixed - expected).norm() < 0.005 * expected.norm()


@pytest.mark.parametrize("family", ["llama_biased", "qwen3", "gemma2", "phi4", "olmo3"])
def test_bfloat16_stays_close(tokenizer, family):
    case = [NEWS + "It is worth"], [[" more", " less"]]
    scores = local_scorer(tiny_network(family).bfloat16(), tokenizer).score(*case)
    expected = reference_scores(tiny_network(family), tokenizer, *case)
    np.testing.assert_allclose(scores, expected, atol=0.2)


@pytest.mark.parametrize("family", [*FAST_FAMILIES, "gpt2", "qwen3_5"])
@pytest.mark.parametrize(
    "device",
    [
        pytest.param(name, marks=pytest.mark.skipif(not is_found, reason="needs that GPU"))
        for name, is_found in (
            ("cuda", torch.cuda.is_available()),
            ("mps", torch.backends.mps.is_available()),
        )
    ],
)
def test_a_gpu_equals_the_plain_pass(tokenizer, family, device):
    scorer = local_scorer(tiny_network(family).to(device), tokenizer)
    assert_scores_as(scorer, tiny_network(family), 1e-3)


def test_smollm2_is_within_a_thousandth_of_a_nat():
    model = "HuggingFaceTB/SmolLM2-135M-Instruct"
    scorer = load_scorer(model, "float32")
    prompts = workload(scorer.tokenizer, Shape(1, 10, 2))[0][1:3]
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
    continuations = tokenizer.continuations(*workload(tokenizer, Shape(1, context_tokens, prices)))
    longest, tree = max(len(each.tokens) for each in continuations), build_tree(continuations)
    assert 8000 < len(tree.tokens) < longest + 40 * 2 * prices
    for chunk in plan_chunks(tree, 1024):
        nodes = np.arange(chunk.nodes.start, chunk.nodes.stop)
        assert len(nodes) <= 1024
        assert len(chunk.kept_keys) < longest
        assert len(chunk.keys) < longest + 1024
        for block in plan_blocks(tree, nodes, chunk.keys, None, 1, torch.empty(0)):
            assert len(block.keys) < longest + 96
            assert len(block.mask) <= 64
