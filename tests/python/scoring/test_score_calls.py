import gc
import subprocess
import sys

import numpy as np
import pytest
import torch
from tiny_models import save_tiny_model, tiny_network
from torch.nn import functional

from mmarp.errors import MmarpError
from mmarp.generation import load_generator
from mmarp.scoring import ScorerSpec, load_scorer
from mmarp.scoring.engine.local import local_scorer
from mmarp.scoring.planning.tokens import PromptTokenizer


@pytest.fixture(scope="module")
def scorer(tiny_llama):
    return load_scorer(tiny_llama, "float32")


def test_empty_input_and_prompts_without_options(scorer):
    assert scorer.score([], []).shape == (0, 0)
    scores = scorer.score(["It is", "It was"], [[], [" more", " more"]])
    assert np.isneginf(scores[0]).all()
    assert scores[1, 0] == scores[1, 1] < 0


@pytest.mark.parametrize(
    ("prompts", "options", "message"),
    [
        (["It is"], [], "one list of options for each prompt"),
        (["It is"], [" more"], "one list of options for each prompt"),
        ("a", [[" more"]], "one list of options for each prompt"),
        ([""], [[" more"]], "must hold some text"),
        (["It is"], [[""]], "must hold some text"),
        (["It is "], [["more"]], "merges into the last token"),
    ],
)
def test_bad_input_is_explained(scorer, prompts, options, message):
    with pytest.raises(MmarpError, match=message):
        scorer.score(prompts, options)


@pytest.mark.parametrize("family", ["llama", "gpt2"])
def test_an_overlong_prompt_is_refused_and_not_cut(tmp_path, family):
    scorer = load_scorer(save_tiny_model(tmp_path, family, max_position_embeddings=16))
    assert scorer.score(["1" * 15], [[" more"]]) < 0
    with pytest.raises(MmarpError, match=r"too long: 17 tokens .* takes 16"):
        scorer.score(["1" * 16], [[" more"]])


def test_a_score_that_is_not_finite_is_an_error(tiny_llama):
    network = tiny_network()
    network.model.norm.weight.data[0] = np.nan
    with pytest.raises(MmarpError, match="not finite"):
        local_scorer(network, PromptTokenizer(tiny_llama)).score(["It is"], [[" more"]])


@pytest.mark.parametrize("family", ["llama", "gpt2"])
def test_stop_ends_a_pass_that_has_begun(tiny_llama, family, monkeypatch):
    scorer, products = local_scorer(tiny_network(family), PromptTokenizer(tiny_llama)), []
    attention = functional.scaled_dot_product_attention

    def stopping(*arguments, **settings):
        products.append(scorer.stop.set())
        return attention(*arguments, **settings)

    monkeypatch.setattr(functional, "scaled_dot_product_attention", stopping)
    with pytest.raises(MmarpError, match="Interrupted"):
        scorer.score(["It is"], [[" more"]])
    assert len(products) == 1


@pytest.mark.parametrize(
    "fault",
    [
        torch.OutOfMemoryError("CUDA out of memory."),
        RuntimeError("MPS backend out of memory"),
        RuntimeError("DefaultCPUAllocator: can't allocate memory"),
    ],
)
@pytest.mark.parametrize("family", ["llama", "sliding"])
def test_passes_shrink_until_they_fit_in_memory(tiny_llama, family, fault, monkeypatch):
    scorer = local_scorer(tiny_network(family), PromptTokenizer(tiny_llama))
    case = [f"At {n}" for n in range(100, 400)], [[" more"]] * 300
    expected, linear, room = scorer.score(*case), functional.linear, [100]

    def cramped(rows, *arguments, **settings):
        if rows.shape[:-1].numel() > room[0]:
            raise fault
        return linear(rows, *arguments, **settings)

    monkeypatch.setattr("mmarp.scoring.engine.linear.cpu_vectors", lambda: "AVX2")
    monkeypatch.setattr(functional, "linear", cramped)
    scorer = local_scorer(tiny_network(family), PromptTokenizer(tiny_llama))
    np.testing.assert_allclose(scorer.score(*case), expected, atol=1e-4)
    assert scorer.chunk_tokens < 1024
    room[0] = 0
    with pytest.raises(MmarpError, match="Out of memory"):
        scorer.score(*case)
    with pytest.raises(MmarpError, match="does not fit in this device's memory"):
        load_scorer(tiny_llama)


@pytest.mark.parametrize(
    ("opener", "family", "dtype"),
    [
        (load_scorer, "llama", "float32"),
        (load_scorer, "llama", "int8"),
        (load_scorer, "gpt2", "bfloat16"),
        (load_generator, "llama", "float32"),
    ],
)
def test_a_finished_model_leaves_memory_at_once(tmp_path, opener, family, dtype):
    def weights():
        return sum(type(each) in (torch.Tensor, torch.nn.Parameter) for each in gc.get_objects())

    model = save_tiny_model(tmp_path, family)
    opener(model, dtype)
    gc.collect()
    gc.disable()
    try:
        before, opened = weights(), opener(model, dtype)
        if opener is load_scorer:
            opened.score(["It is"], [[" more"]])
        else:
            opened.generate([("News", "It is")], 2)
        assert weights() > before + 10
        del opened
        assert weights() == before
    finally:
        gc.enable()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"dtype": "int4"}, "dtype is 'int4'"),
        ({"backend": "spark"}, "backend is 'spark'"),
        ({"concurrency": 0}, "use 1 or more"),
        ({"backend": "vllm"}, "needs server_url and server_identity"),
    ],
)
def test_bad_settings_are_explained(settings, message):
    with pytest.raises(MmarpError, match=message):
        ScorerSpec(**settings)


def test_the_light_modules_import_no_heavy_library():
    code = (
        "import sys; import mmarp.scoring.base, mmarp.store.identity;"
        "from mmarp.scoring.backends import pool_scorer, server_scorer;"
        "print({'torch', 'transformers', 'dbt', 'duckdb', 'ray'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
