import subprocess
import sys

import numpy as np
import pytest
from scoring_cases import branching_prompts
from tiny_models import save_tiny_model, tiny_network

from mmarp.errors import MmarpError
from mmarp.scoring import ScorerSpec, load_scorer
from mmarp.scoring.local import local_scorer
from mmarp.scoring.tokens import PromptTokenizer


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
def test_stop_ends_a_pass_that_has_begun(tiny_llama, family):
    network, passes = tiny_network(family), []
    embeddings = network.get_input_embeddings()
    scorer = local_scorer(network, PromptTokenizer(tiny_llama))
    scorer.chunk_tokens = 50
    embeddings.register_forward_hook(lambda *_: passes.append(scorer.stop.set()))
    with pytest.raises(MmarpError, match="Interrupted"):
        scorer.score(*branching_prompts(scorer.tokenizer))
    assert len(passes) == 1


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
        "import sys; from mmarp.scoring import base, model_files, precision;"
        "precision.resolve_dtype('auto');"
        "print({'torch', 'transformers', 'dbt', 'duckdb', 'ray'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
