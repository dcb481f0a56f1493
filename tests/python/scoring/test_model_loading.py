import json
import shutil
from pathlib import Path

import huggingface_hub
import numpy as np
import pytest
import torch
from peft import LoraConfig, PromptTuningConfig, get_peft_model
from safetensors.torch import load_file, save_file
from scoring_cases import assert_scores_as
from tiny_models import save_tiny_model
from transformers import AutoModelForCausalLM

from mmarp.errors import MmarpError
from mmarp.scoring import load_scorer
from mmarp.scoring.loading.model_files import deciding_files, hub_revisions, pinned_revisions

CASE = ["It is"], [[" more", " less"]]


@pytest.fixture
def hub_calls(tmp_path, monkeypatch):
    """An empty cache, and a record of attempts to go beyond it, which fail as if offline."""
    calls, download = [], huggingface_hub.snapshot_download

    def cached_only(model, local_files_only, **settings):
        if not local_files_only:
            calls.append(model)
        return download(model, cache_dir=tmp_path, local_files_only=True, **settings)

    monkeypatch.setattr(huggingface_hub, "snapshot_download", cached_only)
    return calls


@pytest.fixture
def copied(tiny_llama, tmp_path):
    return shutil.copytree(tiny_llama, tmp_path / "copy")


@pytest.mark.parametrize("modules", [["q_proj", "down_proj"], ["lm_head"], ["embed_tokens"]])
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_an_adapter_scores_as_it_does_unmerged(tiny_llama, tmp_path, modules):
    torch.manual_seed(0)
    settings = LoraConfig(r=4, target_modules=modules, init_lora_weights=False)
    adapted = get_peft_model(AutoModelForCausalLM.from_pretrained(tiny_llama), settings).eval()
    adapted.save_pretrained(tmp_path)
    scorer = load_scorer(tmp_path, "float32")
    assert_scores_as(scorer, adapted)
    assert abs(scorer.score(*CASE) - load_scorer(tiny_llama, "float32").score(*CASE)).max() > 0.01
    assert {tmp_path / "adapter_model.safetensors", Path(tiny_llama, "model.safetensors")} <= set(
        deciding_files(str(tmp_path))
    )


def test_an_adapter_that_cannot_merge_is_explained(tiny_llama, tmp_path):
    settings = PromptTuningConfig(task_type="CAUSAL_LM", num_virtual_tokens=2)
    network = AutoModelForCausalLM.from_pretrained(tiny_llama)
    get_peft_model(network, settings).save_pretrained(tmp_path)
    with pytest.raises(MmarpError, match="adds virtual tokens"):
        load_scorer(tmp_path)


def cache_revision(model, cache, commit, is_main=True, without=()):
    repository = cache / "models--example--tiny"
    folder = shutil.copytree(model, repository / "snapshots" / commit, ignore=lambda *_: without)
    if is_main:
        (repository / "refs").mkdir()
        (repository / "refs" / "main").write_text(commit)
    return folder


def test_a_pinned_revision_is_loaded_in_place_of_the_latest(
    tiny_llama, tmp_path, hub_calls, monkeypatch
):
    other = save_tiny_model(tmp_path / "other", seed=1)
    cache_revision(tiny_llama, tmp_path, "0" * 40)
    cache_revision(other, tmp_path, "1" * 40, is_main=False)
    assert hub_revisions("example/tiny") == {"example/tiny": "0" * 40}
    assert hub_revisions(other) == {}
    monkeypatch.setitem(pinned_revisions, "example/tiny", "1" * 40)
    np.testing.assert_array_equal(
        load_scorer("example/tiny").score(*CASE), load_scorer(other).score(*CASE)
    )


def test_a_checkpoint_that_needs_a_missing_library_is_refused_before_its_download(
    tiny_llama, tmp_path, hub_calls
):
    folder = cache_revision(tiny_llama, tmp_path, "0" * 40, without=["model.safetensors"])
    config = json.loads((folder / "config.json").read_text())
    config["quantization_config"] = {"quant_method": "awq", "bits": 4}
    (folder / "config.json").write_text(json.dumps(config))
    with pytest.raises(MmarpError, match=r"is quantised, and cannot run here: .*AWQ"):
        deciding_files("example/tiny")
    assert hub_calls == []
    shutil.copy(Path(tiny_llama, "model.safetensors"), folder)
    with pytest.raises(MmarpError, match=r"does not load .*AWQ"):
        load_scorer(folder)


def test_a_cached_model_loads_without_the_hub(tiny_llama, tmp_path, hub_calls):
    cache_revision(tiny_llama, tmp_path, "0" * 40)
    scores = load_scorer("example/tiny").score(*CASE)
    np.testing.assert_array_equal(scores, load_scorer(tiny_llama).score(*CASE))
    assert hub_calls == []


@pytest.mark.parametrize("model", ["example/absent", "/no/such/folder"])
def test_a_missing_model_is_named(model, hub_calls):
    with pytest.raises(MmarpError, match=f"The model '{model}' is not a folder"):
        load_scorer(model)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("model.safetensors", None, "lacks its config.json or its weights"),
        ("model.safetensors", "cut short", "does not load as a causal language model"),
        ("config.json", "{", "config.json of .* does not load"),
        ("config.json", '{"model_type": "novel"}', "config.json of .* does not load"),
        ("tokenizer.json", None, "tokenizer or config.json of .* does not load"),
    ],
)
def test_a_damaged_folder_is_explained(copied, name, content, message):
    (copied / name).unlink()
    if content:
        (copied / name).write_text(content)
    with pytest.raises(MmarpError, match=message):
        load_scorer(copied)


def test_missing_weights_are_not_filled_at_random(copied):
    weights = load_file(copied / "model.safetensors")
    del weights["model.norm.weight"]
    save_file(weights, copied / "partial")
    (copied / "partial").replace(copied / "model.safetensors")
    with pytest.raises(MmarpError, match=r"lacks weights, such as model\.norm\.weight"):
        load_scorer(copied)
