import numpy as np
import pytest
import torch
from harness.workload import Shape, workload
from scoring_cases import assert_scores_as, branching_prompts, reference_scores
from tiny_models import FAST_FAMILIES, save_tiny_model
from transformers import AutoModelForCausalLM

from mmarp.errors import MmarpError
from mmarp.scoring import load_scorer
from mmarp.scoring.engine import int8_check, local
from mmarp.scoring.engine.int8 import Int8Linear, has_int8_products
from mmarp.scoring.engine.linear import Projection
from mmarp.scoring.loading import hardware

pytestmark = pytest.mark.skipif(
    hardware.cpu_vectors() not in ("AVX2", "AVX512"), reason="needs an x86 CPU"
)
CASE = ["It is"], [[" more", " less"]]


@pytest.fixture(autouse=True)
def on_the_cpu(monkeypatch):
    monkeypatch.setenv("MMARP_DEVICE", "cpu")
    monkeypatch.setattr(hardware, "_has_native_bfloat16", lambda _: False)


def wide_model(folder, head_gain):
    """Wide enough for `auto` to try int8. The head's gain scales the log-odds and their error."""
    network = AutoModelForCausalLM.from_pretrained(
        save_tiny_model(folder, "llama3", hidden_size=256, num_hidden_layers=1)
    )
    for weight in network.parameters():
        weight.data *= 0.2 if weight.ndim == 2 else 1
    network.lm_head.weight.data *= head_gain
    network.save_pretrained(folder)
    return str(folder), network


@pytest.fixture
def passes(monkeypatch):
    """The int8 scorers that were made, and the checks that were run."""
    log, make, score = [], int8_check.Int8Scorer.__init__, int8_check.Int8Scorer.score_tokens
    monkeypatch.setattr(
        int8_check.Int8Scorer, "__init__", lambda *given: log.append("made") or make(*given)
    )
    monkeypatch.setattr(
        int8_check.Int8Scorer, "score_tokens", lambda *given: log.append("ran") or score(*given)
    )
    return log


def test_a_product_is_close_despite_huge_channels_and_rows():
    generator = torch.Generator().manual_seed(0)
    weight, bias = torch.randn(300, 192, generator=generator), torch.ones(300)
    sample, rows = torch.randn(2, 100, 192, generator=generator)
    for each in (sample, rows):
        each[:, 7] *= 1000
    weight[:, 7] /= 1000
    rows[0] *= 1e4
    rows[1] = 0
    linear = Int8Linear([Projection(weight, bias), Projection(weight[:5])])
    torch.testing.assert_close(next(linear(sample)), sample @ weight.T + bias, atol=1e-4, rtol=0)

    (biased, few), exact = linear(rows), rows @ weight.T
    assert ((biased - bias - exact).norm(dim=1) <= 0.02 * exact.norm(dim=1) + 1e-6).all()
    torch.testing.assert_close(few, (biased - bias)[:, :5], atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize("family", FAST_FAMILIES)
def test_each_family_follows_the_plain_pass(family, tmp_path):
    model = save_tiny_model(tmp_path, family)
    scorer = load_scorer(model, "int8")
    case = [each[:-1] for each in branching_prompts(scorer.tokenizer)]
    exact = reference_scores(AutoModelForCausalLM.from_pretrained(model), scorer.tokenizer, *case)
    is_option = np.isfinite(exact)
    errors = scorer.score(*case)[is_option] - exact[is_option]
    assert 1e-4 < np.sqrt(np.mean(errors**2)) < 0.3
    np.testing.assert_array_equal(scorer.score(*case), load_scorer(model, "int8").score(*case))


def test_auto_takes_int8_for_smollm2_and_keeps_its_log_odds():
    model = "HuggingFaceTB/SmolLM2-135M-Instruct"
    scorer = load_scorer(model)
    assert scorer.setup.startswith("cpu, int8, fast path (log-odds typically 0.")
    case = workload(scorer.tokenizer, Shape(6, 1, 3, ("buyer",)))
    ours, exact = (np.diff(each.score(*case)) for each in (scorer, load_scorer(model, "float32")))
    assert np.sqrt(np.mean((ours - exact) ** 2)) < 0.15


def test_prompts_without_the_chat_format_stay_close():
    model = "HuggingFaceTB/SmolLM2-135M-Instruct"
    scorers = load_scorer(model), load_scorer(model, "float32")
    names = ["Oil", "Banks", "The company", "Copper", "Retailers", "XYZ", "Gold", "Airlines"]
    sentences = [f"{name} had a record year\nThe shares are" for name in names]
    for prompts, tolerance in ((sentences, 0.2), (["Oil", "The"], 1e-3)):
        ours, exact = (each.score(prompts, [[" up", " down"]] * len(prompts)) for each in scorers)
        assert np.sqrt(np.mean((ours - exact) ** 2)) < tolerance


def test_auto_checks_a_model_once_and_again_when_it_changes(tmp_path, passes):
    model, _ = wide_model(tmp_path, 1)
    assert [load_scorer(model).precision for _ in range(2)] == ["int8", "int8"]
    assert passes == ["made", "ran", "made"]
    wide_model(tmp_path, 100)
    assert load_scorer(model).precision == "float32"


def test_auto_falls_back_where_int8_is_off_and_does_not_try_again(tmp_path, passes):
    model, network = wide_model(tmp_path, 100)
    for _ in range(2):
        scorer = load_scorer(model)
        assert scorer.setup.startswith("cpu, float32, fast path (not int8, as its log-odds are off")
    assert passes == ["made", "ran"]
    assert_scores_as(scorer, network, 0.01)
    assert load_scorer(model, "int8").precision == "coarse int8"


def test_auto_falls_back_where_torch_lacks_the_operators(tmp_path, monkeypatch, request):
    model, network = wide_model(tmp_path, 1)
    has_int8_products.cache_clear()
    request.addfinalizer(has_int8_products.cache_clear)
    monkeypatch.setattr(torch.ops, "onednn", object())
    scorer = load_scorer(model)
    assert "float32, fast path (not int8, as this build of torch lacks" in scorer.setup
    assert_scores_as(scorer, network)
    with pytest.raises(MmarpError, match="cannot run in int8: this build of torch lacks"):
        load_scorer(model, "int8")


def test_a_verdict_that_cannot_be_kept_stops_nothing(tmp_path, monkeypatch):
    model, _ = wide_model(tmp_path, 1)
    monkeypatch.setattr(int8_check.constants, "HF_ASSETS_CACHE", str(tmp_path / "config.json"))
    assert load_scorer(model).precision == "int8"


def test_int8_is_only_for_the_fast_path_and_auto_spares_a_tiny_model(tmp_path, tiny_llama):
    assert load_scorer(tiny_llama).setup == "cpu, float32, fast path"
    with pytest.raises(MmarpError, match="not on the fast path"):
        load_scorer(save_tiny_model(tmp_path, "gpt2"), "int8")


def test_a_model_that_mps_cannot_run_goes_to_the_cpu(tiny_llama, monkeypatch):
    load_model = local.load_model

    def without_mps(model, dtype, device):
        if device == "mps":
            raise NotImplementedError("The operator is not implemented for the MPS device.")
        return load_model(model, dtype, device)

    monkeypatch.setattr(hardware, "best_device", lambda: "mps")
    monkeypatch.setattr(local, "load_model", without_mps)
    assert load_scorer(tiny_llama).setup == "cpu, float32, fast path"
