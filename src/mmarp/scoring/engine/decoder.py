"""One decoder layer for every family and precision. A precision supplies only the products.

The residual stream stays in float32, which removes much of bfloat16's error.
"""

from functools import reduce

import torch
from torch import Tensor

from mmarp.scoring.engine.attention import Block, attend
from mmarp.scoring.engine.families import LayerSettings, LayerWeights
from mmarp.scoring.engine.linear import MakeLinear, Projection
from mmarp.scoring.planning.tree import even_slices

# On a CPU the MLP runs in strips of neurons. Wider results leave the cache, and the system hands
# out their memory page by page each time, which together cost a sixth of a large model's speed.
_STRIP_NEURONS, _STRIP_UNIT = 2560, 256


def rms_norm(rows: Tensor, gain: Tensor | None, epsilon: float) -> Tensor:
    """In float32. Without a gain there is no norm."""
    if gain is None:
        return rows
    length = torch.linalg.vector_norm(rows, dim=-1, keepdim=True, dtype=torch.float32)
    return (rows * length.square_().div_(rows.shape[-1]).add_(epsilon).rsqrt_()).mul_(gain)


def _strips(up: Tensor) -> list[slice]:
    if not up.is_cpu:
        return [slice(0, None)]
    units = even_slices(-(-len(up) // _STRIP_UNIT), _STRIP_NEURONS // _STRIP_UNIT)
    return [slice(part.start * _STRIP_UNIT, part.stop * _STRIP_UNIT) for part in units]


class DecoderLayer:
    def __init__(self, settings: LayerSettings, weights: LayerWeights, linear: MakeLinear) -> None:
        self.settings = settings
        self._qkv, self._output = linear([weights.qkv]), linear([weights.output])
        strips, down = _strips(weights.up.weight), weights.down
        self._gates_ups = linear(
            [
                Projection(weight[strip], None if bias is None else bias[strip])
                for strip in strips
                for weight, bias in (weights.gate, weights.up)
            ]
        )
        self._downs = [
            linear([Projection(down.weight[:, strip], None if strip.start else down.bias)])
            for strip in strips
        ]

    def project(
        self, stream: Tensor, rotation: Tensor | None, ancestors: Tensor | None
    ) -> tuple[Tensor, Tensor]:
        """The stream's queries, and its keys and values after those of its ancestors."""
        settings = self.settings
        [projected] = self._qkv(rms_norm(stream, settings.attention_gains.before, settings.epsilon))
        by_head = projected.unflatten(1, (-1, settings.head_dim))
        turned = by_head[:, : -settings.key_heads].float()
        queries, keys = turned.split([settings.heads, settings.key_heads], dim=1)
        for part, gain in zip((queries, keys), settings.head_gains or (), strict=False):
            spans = part.reshape(-1, len(gain))
            part.copy_(rms_norm(spans, gain, settings.epsilon).view_as(part))
        if rotation is not None:
            torch.view_as_complex(turned.unflatten(2, (-1, 2))).mul_(rotation[:, None])

        known = 0 if ancestors is None else len(ancestors)
        keys_values = by_head.new_empty(known + len(stream), 2, *keys.shape[1:])
        if ancestors is not None:
            keys_values[:known] = ancestors
        keys_values[known:, 0] = keys
        keys_values[known:, 1] = by_head[:, -settings.key_heads :]
        return queries, keys_values

    def update(
        self, stream: Tensor, queries: Tensor, keys_values: Tensor, blocks: list[Block]
    ) -> None:
        """Adds attention and the MLP to the stream, in place."""
        settings = self.settings
        mixed = attend(queries, keys_values, blocks, settings.score_scale, settings.score_cap)
        [change] = self._output(mixed)
        self._add(stream, change, settings.attention_gains.after)
        change = self._mlp(rms_norm(stream, settings.mlp_gains.before, settings.epsilon))
        self._add(stream, change, settings.mlp_gains.after)

    def _mlp(self, rows: Tensor) -> Tensor:
        halves = self._gates_ups(rows)
        changes = (
            next(down(self.settings.activation(next(halves)).mul_(next(halves))))
            for down in self._downs
        )
        return reduce(Tensor.add_, changes, next(changes).float())

    def _add(self, stream: Tensor, change: Tensor, gain: Tensor | None) -> None:
        change = rms_norm(change, gain, self.settings.epsilon)
        stream.add_(change, alpha=self.settings.residual_scale)
