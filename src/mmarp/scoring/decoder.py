"""One decoder layer for the whole Llama family, read from a transformers module.

The families differ only in options: biases, head norms, sandwich norms, windows and soft caps.
The residual stream stays in float32, which removes much of bfloat16's error.
"""

from typing import Any

import torch
from torch import Tensor

from mmarp.scoring.attention import Block, attend
from mmarp.scoring.linear import ACTIVATIONS, Linear

FAMILIES = ("llama", "mistral", "qwen2", "qwen3", "gemma2")


def is_supported(config: Any) -> bool:
    return (
        config.model_type in FAMILIES
        and _activation(config) in ACTIVATIONS
        and not has_length_dependent_positions(config)
        and not getattr(config, "quantization_config", None)
        and not getattr(config, "use_bidirectional_attention", False)
    )


def has_length_dependent_positions(config: Any) -> bool:
    """These rotary schemes change a prefix's keys with the length of what follows it."""
    rope = getattr(config, "rope_parameters", None) or {}
    return rope.get("rope_type") in ("dynamic", "longrope")


def norm_gain(norm: Any, config: Any) -> Tensor:
    return norm.weight.float() + (config.model_type == "gemma2")


def unit_rms(rows: Tensor, epsilon: float) -> Tensor:
    length = torch.linalg.vector_norm(rows, dim=-1, keepdim=True)
    return rows * length.square_().div_(rows.shape[-1]).add_(epsilon).rsqrt_()


def _activation(config: Any) -> str:
    return str(getattr(config, "hidden_activation", None) or config.hidden_act)


class DecoderLayer:
    def __init__(self, layer: Any, config: Any) -> None:
        attention, mlp = layer.self_attn, layer.mlp
        shared_window = config.sliding_window if config.model_type == "mistral" else None
        self.window: int | None = getattr(attention, "sliding_window", shared_window)
        self._cap = getattr(attention, "attn_logit_softcapping", None)
        self._dtype = attention.o_proj.weight.dtype
        self._epsilon = config.rms_norm_eps
        self._activation = _activation(config)
        self._heads, self._key_heads = config.num_attention_heads, config.num_key_value_heads
        self._dim = attention.head_dim
        self._pack_attention(attention, norm_gain(layer.input_layernorm, config))

        mlp_norm = getattr(layer, "pre_feedforward_layernorm", layer.post_attention_layernorm)
        self._attention_gain = self._mlp_gain = None
        if mlp_norm is not layer.post_attention_layernorm:
            self._attention_gain = norm_gain(layer.post_attention_layernorm, config)
            self._mlp_gain = norm_gain(layer.post_feedforward_layernorm, config)
        # A norm's gain is folded into the weights that follow it.
        self._gate, self._up = (
            Linear((part.weight * norm_gain(mlp_norm, config)).to(self._dtype), part.bias)
            for part in (mlp.gate_proj, mlp.up_proj)
        )
        self._down = Linear(mlp.down_proj.weight, mlp.down_proj.bias)

    def _pack_attention(self, attention: Any, gain: Tensor) -> None:
        """Fuses Q, K and V, pairing rotary partners so that rotation is one complex product."""
        parts = (attention.q_proj, attention.k_proj, attention.v_proj)
        weight = torch.cat([part.weight for part in parts]) * gain
        paired = torch.arange(self._dim, device=gain.device).view(2, -1).T.flatten()
        order = torch.arange(len(weight), device=gain.device).view(-1, self._dim)
        order[: -self._key_heads] = order[: -self._key_heads, paired]
        scale = torch.ones_like(order, dtype=torch.float32)
        scale[: self._heads] = attention.scaling
        self._head_gain = None
        if hasattr(attention, "q_norm"):
            norms = [attention.q_norm] * self._heads + [attention.k_norm] * self._key_heads
            gains = torch.stack([norm.weight[paired] for norm in norms])
            self._head_gain, scale = gains * scale[: len(norms)], torch.ones_like(scale)
        order, scale = order.flatten(), scale.flatten()
        bias = None
        if attention.q_proj.bias is not None:
            bias = (torch.cat([part.bias for part in parts])[order] * scale).to(self._dtype)
        self._qkv = Linear(weight[order].mul_(scale[:, None]).to(self._dtype), bias)
        self._output = Linear(attention.o_proj.weight, attention.o_proj.bias)

    def project(
        self, stream: Tensor, rotation: Tensor, ancestors: Tensor | None
    ) -> tuple[Tensor, Tensor]:
        """The stream's queries, and its keys and values after those of its ancestors."""
        projected = self._qkv(self._normed(stream)).unflatten(1, (-1, self._dim))
        rotated = projected[:, : -self._key_heads].float()
        if self._head_gain is not None:
            rotated = unit_rms(rotated, self._epsilon).mul_(self._head_gain)
        torch.view_as_complex(rotated.unflatten(2, (-1, 2))).mul_(rotation)

        known = 0 if ancestors is None else ancestors.shape[1]
        keys_values = projected.new_empty(2 * self._key_heads, known + len(stream), self._dim)
        if ancestors is not None:
            keys_values[:, :known] = ancestors
        keys, values = keys_values[:, known:].transpose(0, 1).chunk(2, dim=1)
        keys.copy_(rotated[:, self._heads :])
        values.copy_(projected[:, -self._key_heads :])
        return rotated[:, : self._heads].unflatten(1, (self._key_heads, -1)), keys_values

    def update(
        self, stream: Tensor, queries: Tensor, keys_values: Tensor, blocks: list[Block]
    ) -> None:
        """Adds attention and the MLP to the stream, in place."""
        mixed = attend(queries, keys_values, blocks, self._cap)
        self._add(stream, self._output(mixed), self._attention_gain)
        normed = self._normed(stream)
        gated = self._up(normed).mul_(self._gate.activated(normed, self._activation))
        self._add(stream, self._down(gated), self._mlp_gain)

    def _normed(self, stream: Tensor) -> Tensor:
        return unit_rms(stream, self._epsilon).to(self._dtype)

    def _add(self, stream: Tensor, change: Tensor, gain: Tensor | None) -> None:
        stream += change if gain is None else unit_rms(change.float(), self._epsilon).mul_(gain)
