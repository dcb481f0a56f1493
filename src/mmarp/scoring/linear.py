"""Matrix products. On a CPU they go through oneDNN, with packed weights and fused last steps."""

import platform
from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor
from torch.nn import functional

_Fusion = tuple[str, list[float], str]
# Each activation as oneDNN names it, and as a plain function.
ACTIVATIONS: dict[str, tuple[_Fusion, Callable[[Tensor], Tensor]]] = {
    "silu": (("swish", [], ""), functional.silu),
    "gelu_pytorch_tanh": (("gelu", [], "tanh"), partial(functional.gelu, approximate="tanh")),
}
_PLAIN: _Fusion = ("none", [], "")


def uses_onednn(tensor: Tensor) -> bool:
    return (
        tensor.is_cpu
        and platform.machine() in ("x86_64", "AMD64")
        and torch.backends.mkldnn.is_available()
        and (tensor.dtype == torch.float32 or torch.ops.mkldnn._is_mkldnn_bf16_supported())
    )


class Linear:
    def __init__(self, weight: Tensor, bias: Tensor | None = None) -> None:
        self._is_packed = uses_onednn(weight)
        self._bias = bias
        self._weight = (
            torch.ops.mkldnn._reorder_linear_weight(weight, 512) if self._is_packed else weight
        )

    def __call__(self, rows: Tensor) -> Tensor:
        if self._is_packed:
            return torch.ops.mkldnn._linear_pointwise(rows, self._weight, self._bias, *_PLAIN)
        return functional.linear(rows, self._weight, self._bias)

    def activated(self, rows: Tensor, activation: str) -> Tensor:
        fused, function = ACTIVATIONS[activation]
        if self._is_packed:
            return torch.ops.mkldnn._linear_pointwise(rows, self._weight, self._bias, *fused)
        return function(self(rows))


def batched_product(left: Tensor, right: Tensor, out: Tensor | None = None) -> Tensor:
    """`left @ right`. torch sends float32 to MKL, which on AMD runs at half oneDNN's rate."""
    if left.dtype != torch.float32 or not uses_onednn(left):
        return torch.bmm(left, right, out=out)
    product = torch.ops.mkldnn._linear_pointwise
    pairs = zip(left, right, strict=True)
    return torch.stack([product(a, b.T, None, *_PLAIN) for a, b in pairs], out=out)
