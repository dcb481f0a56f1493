"""The models that the benchmarks run."""

import hashlib
import os
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForCausalLM, MistralConfig

from mmarp.scoring.model_files import model_folder
from mmarp.scoring.tokens import PromptTokenizer
from mmarp.scoring.weights import load_model

RANDOM_MISTRAL = "mistral-7b-shape"
_SMOLLM2 = {size: f"HuggingFaceTB/SmolLM2-{size}-Instruct" for size in ("135M", "360M", "1.7B")}


def open_tokenizer(name: str) -> PromptTokenizer:
    return PromptTokenizer(_SMOLLM2.get("135M" if name == RANDOM_MISTRAL else name, name))


def open_network(name: str, dtype: str) -> Any:
    if name != RANDOM_MISTRAL:
        return load_model(_SMOLLM2.get(name, name), dtype)
    if not torch.cuda.is_available():
        raise SystemExit(f"{RANDOM_MISTRAL} needs a CUDA GPU.")
    # The defaults are Mistral-7B's; from v0.2 it has no window. The vocabulary is SmolLM2's.
    config = MistralConfig(vocab_size=len(open_tokenizer(name).tokenizer), sliding_window=None)
    torch.manual_seed(0)
    with torch.device("cuda"):
        return AutoModelForCausalLM.from_config(config, dtype=getattr(torch, dtype)).eval()


def cached_gguf(name: str, dtype: str) -> Path:
    """The model as a GGUF file in the user's cache folder, written on first use."""
    from harness.gguf_file import write_gguf

    files = sorted(model_folder(_SMOLLM2.get(name, name)).absolute().iterdir())
    stamp = hashlib.sha256(str([(file, file.stat().st_mtime) for file in files]).encode())
    folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "mmarp"
    path = folder / f"{Path(name).name}-{dtype}-{stamp.hexdigest()[:12]}.gguf"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        write_gguf(open_network(name, dtype), open_tokenizer(name).tokenizer, path)
    return path
