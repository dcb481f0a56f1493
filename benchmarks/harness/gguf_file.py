"""Writes a Llama-architecture model with a SmolLM2-style tokenizer as a GGUF file."""

import json
from pathlib import Path
from typing import Any

import gguf
from torch import Tensor


def write_gguf(network: Any, tokenizer: Any, path: Path, weights: str = "F32") -> None:
    """Matrices get the type `weights`. The file appears only once it is whole."""
    config, partial = network.config, path.with_suffix(".partial")
    if config.model_type != "llama" or config.rope_parameters["rope_type"] != "default":
        raise ValueError("Only a Llama model without rope scaling can be written as GGUF here.")
    writer = gguf.GGUFWriter(partial, "llama")
    _add_shape(writer, config)
    _add_vocabulary(writer, tokenizer)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config.num_hidden_layers)
    for name, parameter in network.named_parameters():
        weight = parameter.detach().cpu()
        if "q_proj" in name or "k_proj" in name:
            weight = _pair_rotary_partners(weight, config.head_dim)
        renamed = str(names.get_name(name, try_suffixes=(".weight", ".bias")))
        kind = gguf.GGMLQuantizationType[weights if weight.ndim == 2 else "F32"]
        writer.add_tensor(renamed, gguf.quantize(weight.float().numpy(), kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    partial.replace(path)


def _pair_rotary_partners(weight: Tensor, head_dim: int) -> Tensor:
    """llama.cpp rotates neighbouring dimensions; transformers rotates a head's two halves."""
    return weight.unflatten(0, (-1, 2, head_dim // 2)).transpose(1, 2).reshape(weight.shape)


def _add_shape(writer: gguf.GGUFWriter, config: Any) -> None:
    writer.add_context_length(config.max_position_embeddings)
    writer.add_embedding_length(config.hidden_size)
    writer.add_feed_forward_length(config.intermediate_size)
    writer.add_block_count(config.num_hidden_layers)
    writer.add_head_count(config.num_attention_heads)
    writer.add_head_count_kv(config.num_key_value_heads)
    writer.add_layer_norm_rms_eps(config.rms_norm_eps)
    writer.add_rope_dimension_count(config.head_dim)
    writer.add_rope_freq_base(config.rope_parameters["rope_theta"])


def _add_vocabulary(writer: gguf.GGUFWriter, tokenizer: Any) -> None:
    ids, controls = range(len(tokenizer)), tokenizer.added_tokens_decoder
    merges = json.loads(tokenizer.backend_tokenizer.to_str())["model"]["merges"]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokenizer.convert_ids_to_tokens(list(ids)))
    writer.add_token_types(
        [gguf.TokenType.CONTROL if each in controls else gguf.TokenType.NORMAL for each in ids]
    )
    writer.add_token_merges([" ".join(pair) for pair in merges])
    writer.add_bos_token_id(tokenizer.bos_token_id)
    writer.add_eos_token_id(tokenizer.eos_token_id)
    writer.add_add_bos_token(False)
