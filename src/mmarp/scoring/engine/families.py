"""Reads a transformers model of the Llama family into plain tensors and numbers.

All that differs between the families is settled here, so that one decoder serves them all.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from mmarp.scoring.engine.linear import Projection

_GEMMA = ("gemma2", "gemma3_text")
FAMILIES = ("llama", "mistral", "qwen2", "qwen3", "smollm3", "phi3", "granite", "olmo3", *_GEMMA)
ACTIVATIONS: dict[str, Callable[[Tensor], Tensor]] = {
    "silu": partial(functional.silu, inplace=True),
    "gelu_pytorch_tanh": partial(functional.gelu, approximate="tanh"),
}


class Gains(NamedTuple):
    """Of the RMS norms before and after a block. None is no norm."""

    before: Tensor | None
    after: Tensor | None


@dataclass(frozen=True)
class LayerSettings:
    heads: int
    key_heads: int
    head_dim: int
    epsilon: float
    score_scale: float
    score_cap: float | None
    window: int | None
    # Which rotary table turns this layer's heads: () is the model's only one, None is none.
    rotary: tuple[str, ...] | None
    activation: Callable[[Tensor], Tensor]
    residual_scale: float
    attention_gains: Gains
    mlp_gains: Gains
    # Of the norms on queries and on keys, which span one head or all.
    head_gains: tuple[Tensor, Tensor] | None


class LayerWeights(NamedTuple):
    """In queries and keys rotary partners are neighbours, so rotation is one complex product."""

    qkv: Projection
    output: Projection
    gate: Projection
    up: Projection
    down: Projection


def is_supported(config: Any) -> bool:
    text = config.get_text_config()
    return (
        # Around Gemma 3's text model is a wrapper that, without images, adds nothing.
        config.model_type in (*FAMILIES, "gemma3")
        and _activation(text) in ACTIVATIONS
        and not getattr(config, "quantization_config", None)
        and not getattr(text, "use_bidirectional_attention", False)
    )


def rotary_switch(config: Any) -> float:
    """Above this many tokens, `longrope` turns every position of a prompt differently."""
    rope = getattr(config.get_text_config(), "rope_parameters", None) or {}
    is_switched = rope.get("rope_type") == "longrope"
    return rope["original_max_position_embeddings"] if is_switched else float("inf")


class Architecture:
    """Takes the layers out of `network` as they are read, so that weights are held once."""

    def __init__(self, network: Any) -> None:
        self._config = config = network.config.get_text_config()
        body = getattr(network.model, "language_model", network.model)
        self._layers, self._rotary = body.layers, body.rotary_emb
        self._is_gemma = config.model_type in _GEMMA
        self._head_dim = self._layers[0].self_attn.head_dim
        # The rotary module holds one frequency for each pair that it turns.
        self._rotary_dim = 2 * len(next(self._rotary.buffers()))
        self.depth = len(self._layers)
        self.epsilon: float = config.rms_norm_eps
        self.rotary_switch = rotary_switch(config)
        self.logit_cap: float | None = getattr(config, "final_logit_softcapping", None)
        self.final_gain = self._gain(body.norm) / getattr(config, "logits_scaling", 1)
        # Copies, as a view would keep the model's whole file mapped.
        self._embeddings = body.embed_tokens.weight.clone()
        is_tied = network.lm_head.weight is body.embed_tokens.weight
        self.head = self._embeddings if is_tied else network.lm_head.weight.clone()

    def embed(self, tokens: Tensor) -> Tensor:
        scale = getattr(self._config, "embedding_multiplier", 1)
        if self._is_gemma:
            scale = self._config.hidden_size**0.5
        return self._embeddings[tokens].float().mul_(scale)

    def rotation(self, positions: Tensor, longest: int, table: tuple[str, ...]) -> Tensor:
        """A complex factor for each position and pair, in prompts of up to `longest` tokens."""
        positions = functional.pad(positions, (0, 1), value=longest - 1)
        cos, sin = (
            part[0, :-1, : self._rotary_dim // 2]
            for part in self._rotary(self.final_gain, positions[None], *table)
        )
        unturned = (0, (self._head_dim - self._rotary_dim) // 2)
        return torch.complex(functional.pad(cos, unturned, value=1), functional.pad(sin, unturned))

    def take_layers(self) -> Iterator[tuple[LayerSettings, LayerWeights]]:
        for index in range(self.depth):
            layer = self._layers.pop(0)
            yield self._settings(layer, index), self._weights(layer)

    def _settings(self, layer: Any, index: int) -> LayerSettings:
        config, attention = self._config, layer.self_attn
        has_one_window = config.model_type in ("mistral", "phi3")
        has_tables = isinstance(self._rotary.rope_type, dict)
        table = (config.layer_types[index],) if has_tables else ()
        head_gains = None
        if hasattr(attention, "q_norm"):
            query, key = self._gain(attention.q_norm), self._gain(attention.k_norm)
            head_gains = self._paired(query), self._paired(key)
        attention_gains, mlp_gains = self._block_gains(layer)
        return LayerSettings(
            heads=config.num_attention_heads,
            key_heads=config.num_key_value_heads,
            head_dim=self._head_dim,
            epsilon=self.epsilon,
            score_scale=attention.scaling,
            score_cap=config.attn_logit_softcapping if config.model_type == "gemma2" else None,
            window=getattr(config if has_one_window else attention, "sliding_window", None),
            rotary=table if getattr(attention, "use_rope", True) else None,
            activation=ACTIVATIONS[_activation(config)],
            residual_scale=getattr(layer, "residual_multiplier", 1),
            attention_gains=attention_gains,
            mlp_gains=mlp_gains,
            head_gains=head_gains,
        )

    def _block_gains(self, layer: Any) -> tuple[Gains, Gains]:
        first, second, third, fourth = (
            self._gain(norm) if (norm := getattr(layer, f"{place}_layernorm", None)) else None
            for place in ("input", "post_attention", "pre_feedforward", "post_feedforward")
        )
        # In a layer of two norms, the one named for attention opens the MLP.
        if fourth is None:
            return Gains(first, None), Gains(second, None)
        return Gains(first, second), Gains(third, fourth)

    def _weights(self, layer: Any) -> LayerWeights:
        attention, mlp = layer.self_attn, layer.mlp
        if hasattr(mlp, "gate_up_proj"):
            query_rows = self._config.num_attention_heads * self._head_dim
            queries, keys_values = attention.qkv_proj.weight.tensor_split([query_rows])
            parts = [Projection(weight) for weight in (queries, *keys_values.chunk(2))]
            gate, up = map(Projection, mlp.gate_up_proj.weight.chunk(2))
        else:
            parts = [_projection(getattr(attention, f"{name}_proj")) for name in "qkv"]
            gate, up = _projection(mlp.gate_proj), _projection(mlp.up_proj)
        qkv = (
            None if query is None else torch.cat([self._paired(query), self._paired(key), value])
            for query, key, value in zip(*parts, strict=True)
        )
        output, down = _projection(attention.o_proj), _projection(mlp.down_proj)
        return LayerWeights(Projection(*qkv), output, gate, up, down)  # type: ignore[arg-type]

    def _paired(self, rows: Tensor) -> Tensor:
        """transformers turns the two halves of a head's rotary part against each other."""
        order = torch.arange(self._head_dim, device=rows.device)
        order[: self._rotary_dim] = order[: self._rotary_dim].view(2, -1).T.flatten().clone()
        return rows.unflatten(0, (-1, self._head_dim)).index_select(1, order).flatten(0, 1)

    def _gain(self, norm: Any) -> Tensor:
        return norm.weight.float() + self._is_gemma


def _activation(config: Any) -> str:
    return str(getattr(config, "hidden_activation", None) or config.hidden_act)


def _projection(module: Any) -> Projection:
    return Projection(module.weight, None if module.bias is None else module.bias.clone())
