"""Each engine by name. All but ours get the settings that were quickest for them."""

from argparse import Namespace
from typing import Any

from harness.models import RANDOM_MISTRAL, cached_gguf, full_name, open_network, open_tokenizer
from mmarp.scoring import load_scorer
from mmarp.scoring.engine.local import local_scorer
from mmarp.scoring.loading.hardware import best_device, float_dtype, reuse_freed_memory

OURS, REFERENCE = "ours", "transformers float32"
CPU_PEERS = (
    "llama.cpp Q8_0",
    *(f"onnx {name}" for name in ("float32", "int8-weights", "int8-blocks", "int8-dynamic")),
)
PEERS = (REFERENCE, "transformers bfloat16", "llama.cpp BF16", *CPU_PEERS)


def default_peers() -> list[str]:
    device = best_device()
    has_bfloat16 = float_dtype("auto", device) == "bfloat16"
    peers = [REFERENCE, *["transformers bfloat16"] * has_bfloat16]
    return [*peers, *["llama.cpp BF16"] * has_bfloat16, *CPU_PEERS] if device == "cpu" else peers


def open_engine(engine: str, model: str, flags: Namespace) -> Any:
    tokenizer = open_tokenizer(model)
    if engine == OURS and model == RANDOM_MISTRAL:
        return local_scorer(open_network(model, float_dtype(flags.dtype, "cuda")), tokenizer)
    if engine == OURS:
        return load_scorer(full_name(model), flags.dtype)
    reuse_freed_memory()
    library, weights = engine.split()
    if library == "llama.cpp":
        from harness.llamacpp_peer import LlamaCppPeer

        file = cached_gguf(model, weights)
        return LlamaCppPeer(file, tokenizer.opening, flags.micro_batch, flags.flash, flags.kv_type)
    chunk = flags.peer_chunk or _quickest_chunk(engine)
    if library == "onnx":
        from harness.onnx_peer import OnnxPeer

        return OnnxPeer(open_network(model, "auto"), weights, tokenizer.opening, chunk)

    from harness.transformers_peer import TransformersPeer

    return TransformersPeer(open_network(model, weights), tokenizer.opening, chunk)


def _quickest_chunk(engine: str) -> int:
    """A larger pass wastes more on masked attention, and spends less on unpacking weights."""
    if best_device() != "cpu":
        return 4096
    return 384 if engine == "onnx float32" else 1024
