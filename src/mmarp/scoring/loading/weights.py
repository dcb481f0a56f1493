"""Loads a causal model through transformers."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from transformers import AutoModelForCausalLM
from transformers.utils import logging

from mmarp.errors import MmarpError, raise_if_stopped
from mmarp.scoring.loading.hardware import is_out_of_memory
from mmarp.scoring.loading.model_files import base_model, model_folder


def load_model(model: str, dtype: str, device: str = "cpu") -> Any:
    """The model in inference mode, with any adapter merged in. `auto` is the files' own type."""
    logging.disable_progress_bar()
    folder = model_folder(model)
    if base := base_model(folder):
        if not find_spec("peft"):
            raise MmarpError(f"{model} is a PEFT adapter: install mmarp with its peft extra.")
        return _merged(load_model(base, dtype, device), folder)
    try:
        loaded: Any = AutoModelForCausalLM.from_pretrained(
            folder, dtype=dtype, output_loading_info=True, trust_remote_code=False
        )
    except (ImportError, OSError, SafetensorError, ValueError) as error:
        reason = str(error).strip().splitlines()[0]
        raise MmarpError(f"{model} does not load as a causal language model: {reason}") from None
    network, report = loaded
    if report["missing_keys"]:
        raise MmarpError(f"{model} lacks weights, such as {min(report['missing_keys'])}.")
    return network.to(device).eval()


@contextmanager
def fitting_in_memory(model: str) -> Iterator[None]:
    try:
        yield
    except RuntimeError as error:
        if not is_out_of_memory(error):
            raise
        raise MmarpError(
            f"{model} does not fit in this device's memory. Use a smaller model or a server, or "
            "set MMARP_DEVICE=cpu if it is the GPU that is too small."
        ) from None


@contextmanager
def stoppable(network: Any, stop: threading.Event) -> Iterator[None]:
    """One pass can take a minute, so each of its steps checks `stop`."""
    with ExitStack() as hooks:
        for module in network.modules():
            hooks.enter_context(module.register_forward_pre_hook(lambda *_: raise_if_stopped(stop)))
        yield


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
