"""Loads a causal model through transformers."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from transformers import AutoModelForCausalLM
from transformers.utils import logging

from mmarp.errors import MmarpError
from mmarp.scoring.model_files import base_model, model_folder
from mmarp.scoring.precision import resolve_dtype


def load_model(model: str, dtype: str = "auto") -> Any:
    """The model in inference mode, on CUDA if present, with any adapter merged in."""
    logging.disable_progress_bar()
    folder = model_folder(model)
    if base := base_model(folder):
        if not find_spec("peft"):
            raise MmarpError(f"{model} is a PEFT adapter: install mmarp with its peft extra.")
        return _merged(load_model(base, dtype), folder)
    try:
        loaded: Any = AutoModelForCausalLM.from_pretrained(
            folder,
            dtype=getattr(torch, resolve_dtype(dtype)),
            output_loading_info=True,
            trust_remote_code=False,
        )
    except (OSError, SafetensorError, ValueError) as error:
        reason = str(error).splitlines()[0]
        raise MmarpError(f"{model} does not load as a causal language model: {reason}") from None
    network, report = loaded
    if report["missing_keys"]:
        raise MmarpError(f"{model} lacks weights, such as {min(report['missing_keys'])}.")
    return network.to("cuda" if torch.cuda.is_available() else "cpu").eval()


def _merged(network: Any, adapter: Path) -> Any:
    from peft import PeftConfig, PeftModel

    if PeftConfig.from_pretrained(str(adapter)).is_prompt_learning:
        raise MmarpError(f"{adapter} adds virtual tokens. Use an adapter that merges, like LoRA.")
    adapted = PeftModel.from_pretrained(network, str(adapter))
    # Where the head shares its weights with the embeddings, merging into one would change both.
    for layer in (network.get_input_embeddings(), network.get_output_embeddings()):
        if base := getattr(layer, "base_layer", None):
            base.weight = torch.nn.Parameter(base.weight.detach().clone())
    return adapted.merge_and_unload().eval()
