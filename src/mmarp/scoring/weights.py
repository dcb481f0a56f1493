"""Loads a causal model through transformers."""

from importlib.util import find_spec
from typing import Any

import torch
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
        from peft import PeftModel

        adapted = PeftModel.from_pretrained(load_model(base, dtype), str(folder))
        return adapted.merge_and_unload().eval()
    try:
        network, report = AutoModelForCausalLM.from_pretrained(
            folder, dtype=getattr(torch, resolve_dtype(dtype)), output_loading_info=True
        )
    except ValueError as error:
        reason = str(error).splitlines()[0]
        raise MmarpError(f"{model} does not load as a causal language model: {reason}") from None
    if report["missing_keys"]:
        raise MmarpError(f"{model} lacks weights, such as {min(report['missing_keys'])}.")
    return network.to("cuda" if torch.cuda.is_available() else "cpu").eval()
