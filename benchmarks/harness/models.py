"""The models that the benchmarks run."""

import hashlib
import os
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForCausalLM, MistralConfig

from mmarp.scoring.loading.hardware import best_device
from mmarp.scoring.loading.model_files import model_folder
from mmarp.scoring.loading.weights import load_model
from mmarp.scoring.planning.tokens import PromptTokenizer

RANDOM_MISTRAL = "mistral-7b-shape"
_SMOLLM2 = {size: f"HuggingFaceTB/SmolLM2-{size}-Instruct" for size in ("135M", "360M", "1.7B")}


def full_name(name: str) -> str:
    return _SMOLLM2.get(name, name)


def open_tokenizer(name: str) -> PromptTokenizer:
    return PromptTokenizer(full_name("135M" if name == RANDOM_MISTRAL else name))


def open_config(name: str) -> Any:
    config = open_tokenizer(name).config.get_text_config()
    if name != RANDOM_MISTRAL:
        return config
    # The defaults are Mistral-7B's; from v0.2 it has no window. The vocabulary is SmolLM2's.
    return MistralConfig(vocab_size=config.vocab_size, sliding_window=None)


def open_network(name: str, dtype: str) -> Any:
    if name != RANDOM_MISTRAL:
        return load_model(full_name(name), dtype, best_device())
    if not torch.cuda.is_available():
        raise SystemExit(f"{RANDOM_MISTRAL} needs a CUDA GPU.")
    torch.manual_seed(0)
    with torch.device("cuda"):
        # Drawn in one type, so that every precision rounds the same weights.
        network = AutoModelForCausalLM.from_config(open_config(name), dtype=torch.bfloat16)
    for weight in network.parameters():
        weight.data = weight.data.to(getattr(torch, dtype))
    return network.eval()


def cached_gguf(name: str, weights: str) -> Path:
    """The model as a GGUF file in the user's cache folder, written on first use."""
    from harness.gguf_file import write_gguf

    files = sorted(model_folder(full_name(name)).absolute().iterdir())
    stamp = hashlib.sha256(str([(file, file.stat().st_mtime) for file in files]).encode())
    folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "mmarp"
    path = folder / f"{Path(name).name}-{weights}-{stamp.hexdigest()[:12]}.gguf"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        write_gguf(open_network(name, "auto"), open_tokenizer(name).tokenizer, path, weights)
    return path
