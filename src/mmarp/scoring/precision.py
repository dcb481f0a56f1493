"""Resolves dtype "auto" without torch, so that a build can look up stored scores cheaply."""

import shutil
from functools import cache
from importlib.util import find_spec
from pathlib import Path


def resolve_dtype(dtype: str) -> str:
    """bfloat16 where the hardware multiplies it natively, else float32."""
    if dtype != "auto":
        return dtype
    return "bfloat16" if _has_native_bfloat16() else "float32"


@cache
def _has_native_bfloat16() -> bool:
    torch = find_spec("torch")
    is_cuda_build = torch and any(Path(torch.origin or "").parent.glob("lib/*torch_cuda*"))
    if is_cuda_build and shutil.which("nvidia-smi"):
        return True
    cpu = Path("/proc/cpuinfo")
    return cpu.exists() and not {"avx512_bf16", "amx_bf16"}.isdisjoint(cpu.read_text().split())
