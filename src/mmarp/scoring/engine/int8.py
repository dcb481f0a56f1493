"""Matrix products in 8-bit integers, on a CPU.

A few channels of a language model are far larger than the rest, and would take all 8 bits. So
both sides of a product are first changed in ways that cancel: each channel is scaled to share its
size between rows and weights (the idea of SmoothQuant), and then neighbours are mixed by a rotation
(the idea of QuaRot). Each row and each output then gets a step size of its own.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cache

import torch
from torch import Tensor
from torch.nn import functional

from mmarp.scoring.engine.linear import Projection

# Raise this when a change moves the error, so that models are checked again.
RECIPE = 1
# The operator takes rows without a sign.
_OFFSET = 128
# Adding this to a float32 rounds it, and leaves the integer, plus the offset, in its low byte.
_ROUNDER = 1.5 * 2**23 + _OFFSET
_ROTATED_CHANNELS = 2048
# Weights are prepared this many at a time, which a cache holds.
_SLICE = 1 << 19
_TINY = 1e-30


class Int8Linear:
    """The first call is exact, in float32. It shows how large each channel is; then int8 begins."""

    def __init__(self, projections: Sequence[Projection]) -> None:
        self._unprepared = [each.weight for each in projections]
        self._biases = [None if bias is None else bias.float() for _, bias in projections]

    def __call__(self, rows: Tensor) -> Iterator[Tensor]:
        products = self._learn(rows.contiguous()) if self._unprepared else self._multiply(rows)
        for product, bias in zip(products, self._biases, strict=True):
            yield product if bias is None else product.add_(bias)

    def _multiply(self, rows: Tensor) -> Iterator[Tensor]:
        mixed = _rotated(rows * self._balance)
        steps = _largest(mixed).div_(127)
        codes = mixed.mul_(steps.reciprocal()).add_(_ROUNDER).view(torch.int32).to(torch.uint8)
        return (weight.times(codes).mul_(steps) for weight in self._weights)

    def _learn(self, rows: Tensor) -> Iterator[Tensor]:
        width = rows.shape[1]
        sliced = [weight.split(max(_SLICE // width, 256)) for weight in self._unprepared]
        products, weight_energy = [], torch.zeros(width)
        for slices in sliced:
            parts = []
            for part in map(Tensor.float, slices):
                parts.append(functional.linear(rows, part))
                weight_energy += part.square().sum(0)
            products.append(torch.cat(parts, dim=1))
        row_energy = rows.square().sum(0)
        # A channel that is quiet in this sample may not be so in other text.
        row_energy += 0.1 * row_energy.median()
        # The error is least where a channel is as large in the rows as in the weights. Random
        # signs keep the rotation from gathering a regular pattern into one channel.
        signs = 2 * torch.randint(2, (width,), generator=torch.Generator().manual_seed(0)) - 1
        self._balance = signs * (_above_zero(weight_energy) / _above_zero(row_energy)) ** 0.25
        # Rotating both sides multiplies their product by the number of pairs.
        inverse = 1 / (self._balance * (_block(width) // 2))
        self._weights = []
        for slices in sliced:
            codes, steps = zip(
                *(_quantised(part.float() * inverse) for part in slices), strict=True
            )
            self._weights.append(PackedWeight(torch.cat(codes), torch.cat(steps)))
        self._unprepared = []
        return iter(products)


class PackedWeight:
    def __init__(self, codes: Tensor, steps: Tensor) -> None:
        packed = torch.ops.onednn.qlinear_prepack(codes, [512, codes.shape[1]])
        self._operands = packed, steps, torch.zeros(len(steps), dtype=torch.int64), None
        # Told of the offset, the operator would sum the weights again in every call.
        [offset] = self.times(torch.full((1, codes.shape[1]), _OFFSET, dtype=torch.uint8))
        self._operands = *self._operands[:3], -offset

    def times(self, codes: Tensor) -> Tensor:
        return torch.ops.onednn.qlinear_pointwise(
            codes, 1.0, 0, *self._operands, 1.0, 0, torch.float32, "none", [], ""
        )


@cache
def has_int8_products() -> bool:
    """Whether torch has the private operators, and they give the right answer at the extremes."""
    weight = torch.tensor([[64, 64], [127, -127], [-127, 0]], dtype=torch.int8).repeat(8, 32)
    codes = torch.tensor([[255, 255], [255, 1], [1, 200]], dtype=torch.uint8).repeat(8, 32)
    try:
        product = PackedWeight(weight, torch.ones(len(weight))).times(codes)
    except AttributeError, RuntimeError, TypeError:
        return False
    return torch.equal(product, (codes.float() - _OFFSET) @ weight.float().T)


def _above_zero(energy: Tensor) -> Tensor:
    return energy + 1e-8 * energy.mean() + _TINY


def _block(width: int) -> int:
    return math.gcd(width, _ROTATED_CHANNELS)


def _rotated(rows: Tensor) -> Tensor:
    """A Fourier transform of channels paired as complex numbers: a rotation, times a constant."""
    pairs = torch.view_as_complex(rows.reshape(-1, _block(rows.shape[1]) // 2, 2))
    return torch.view_as_real(torch.fft.fft(pairs)).view(rows.shape)


def _largest(rows: Tensor) -> Tensor:
    # Two reductions are several times as fast as `aminmax`.
    return torch.maximum(rows.amax(1, keepdim=True), rows.amin(1, keepdim=True).neg_()).add_(_TINY)


def _quantised(weight: Tensor) -> tuple[Tensor, Tensor]:
    """AVX2 adds two neighbouring products in 16 bits. That never overflows if their weights sum
    to at most 128, so every CPU gives the same integers."""
    mixed = _rotated(weight)
    steps = torch.maximum(_largest(mixed), _largest(mixed[:, ::2] + mixed[:, 1::2])).div_(127)
    return mixed.mul_(steps.reciprocal()).round_().to(torch.int8), steps[:, 0]
