"""Chooses the device, precision and path for a model on this machine."""

from typing import Any

from mmarp.errors import MmarpError
from mmarp.scoring.engine.families import is_supported
from mmarp.scoring.engine.general_scorer import GeneralScorer
from mmarp.scoring.engine.int8 import has_int8_products
from mmarp.scoring.engine.int8_check import LARGEST_ERROR, Int8Scorer, remembered_error
from mmarp.scoring.engine.torch_scorer import TorchScorer
from mmarp.scoring.engine.tree_scorer import TreeScorer
from mmarp.scoring.loading.hardware import (
    best_device,
    cpu_vectors,
    float_dtype,
    on_best_device,
    reuse_freed_memory,
)
from mmarp.scoring.loading.weights import fitting_in_memory, load_model
from mmarp.scoring.planning.tokens import PromptTokenizer

# In a narrower model, quantising the rows costs more than the products gain.
_LEAST_INT8_WIDTH = 256


def open_local(model: str, dtype: str) -> TorchScorer:
    tokenizer = PromptTokenizer(model)
    reuse_freed_memory()
    with fitting_in_memory(model):
        if dtype == "int8":
            if obstacle := _int8_obstacle(tokenizer.config):
                raise MmarpError(f"{model} cannot run in int8: {obstacle}. Use dtype auto.")
            return Int8Scorer(model, tokenizer)
        if dtype == "auto" and _gains_from_int8(tokenizer.config):
            return _int8_or_float(model, tokenizer)
        return _float_scorer(model, dtype, tokenizer)


def local_scorer(network: Any, tokenizer: PromptTokenizer) -> TorchScorer:
    """In the network's own float type."""
    return (TreeScorer if is_supported(network.config) else GeneralScorer)(network, tokenizer)


def _float_scorer(model: str, dtype: str, tokenizer: PromptTokenizer) -> TorchScorer:
    def on(device: str) -> TorchScorer:
        # Making a scorer runs the model once, which shows whether the device can.
        return local_scorer(load_model(model, float_dtype(dtype, device), device), tokenizer)

    return on_best_device(on)


def _int8_or_float(model: str, tokenizer: PromptTokenizer) -> TorchScorer:
    if not (obstacle := _int8_obstacle(tokenizer.config)):
        error = remembered_error(model)
        if error is None or error <= LARGEST_ERROR:
            scorer = Int8Scorer(model, tokenizer)
            if (error := scorer.error) <= LARGEST_ERROR:
                return scorer
            del scorer
        obstacle = f"its log-odds are off by {error:.2f}"
    fallback = _float_scorer(model, "auto", tokenizer)
    fallback.remark = f"not int8, as {obstacle}"
    return fallback


def _gains_from_int8(config: Any) -> bool:
    return (
        best_device() == "cpu"
        and cpu_vectors() in ("AVX2", "AVX512")
        and is_supported(config)
        and config.get_text_config().hidden_size >= _LEAST_INT8_WIDTH
    )


def _int8_obstacle(config: Any) -> str | None:
    if not is_supported(config):
        return "its architecture is not on the fast path"
    return None if has_int8_products() else "this build of torch lacks the operators"
