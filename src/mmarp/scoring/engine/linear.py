"""What the decoder asks of a precision, and the answer of the float types."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from mmarp.scoring.loading.hardware import cpu_vectors


class Projection(NamedTuple):
    weight: Tensor
    bias: Tensor | None = None


# Several projections of the same rows, each computed only when it is asked for.
Linear = Callable[[Tensor], Iterator[Tensor]]
MakeLinear = Callable[[Sequence[Projection]], Linear]


def float_linear(projections: Sequence[Projection]) -> Linear:
    """Rows are rounded to the weights' type."""
    dtype, products = projections[0].weight.dtype, [_product(*each) for each in projections]

    def linear(rows: Tensor) -> Iterator[Tensor]:
        rows = rows.to(dtype).contiguous()
        return (product(rows) for product in products)

    return linear


def _product(weight: Tensor, bias: Tensor | None) -> Callable[[Tensor], Tensor]:
    # With AVX-512, oneDNN on packed weights is up to twice as fast as `linear`; with AVX2 it is
    # slower. Its operators are private, so one that is missing or has changed is passed over.
    if weight.is_cpu and cpu_vectors() == "AVX512":
        with suppress(AttributeError, RuntimeError, TypeError):
            packed = torch.ops.mkldnn._reorder_linear_weight(weight.contiguous(), 512)

            def product(rows: Tensor) -> Tensor:
                return torch.ops.mkldnn._linear_pointwise(rows, packed, bias, "none", [], "")

            product(weight[:1].contiguous())
            return product
    # A copy, as a view would keep the model's whole file mapped.
    own = weight.clone(memory_format=torch.contiguous_format)
    return partial(functional.linear, weight=own, bias=bias)
