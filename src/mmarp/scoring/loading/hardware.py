"""What this machine offers: a device, its best float type, and an end to its memory."""

import ctypes
import os
import platform
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import torch

from mmarp.errors import MmarpError


def best_device() -> str:
    """`$MMARP_DEVICE`, or else a GPU if torch finds one."""
    found = {
        "cuda": torch.cuda.is_available(),
        "mps": torch.backends.mps.is_available(),
        "cpu": True,
    }
    usable = [name for name, is_found in found.items() if is_found]
    chosen = os.environ.get("MMARP_DEVICE") or usable[0]
    if chosen not in usable:
        raise MmarpError(f"MMARP_DEVICE is {chosen!r}; this machine has {', '.join(usable)}.")
    return chosen


def on_best_device[Result](run: Callable[[str], Result]) -> Result:
    """`run(device)`, and again on the CPU if MPS lacks an operator or a type that it needs."""
    if (device := best_device()) == "mps":
        with suppress(NotImplementedError, TypeError):
            return run(device)
        device = "cpu"
    return run(device)


def float_dtype(dtype: str, device: str) -> str:
    """A float type stays. Any other gives bfloat16 where that is native, else float32."""
    if dtype in ("float32", "bfloat16"):
        return dtype
    return "bfloat16" if _has_native_bfloat16(device) else "float32"


def _has_native_bfloat16(device: str) -> bool:
    if device == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    if device == "mps":
        return True
    cpu = Path("/proc/cpuinfo")
    flags = cpu.read_text().split() if cpu.exists() and cpu_vectors() == "AVX512" else []
    return "avx512_bf16" in flags or "amx_bf16" in flags


def cpu_vectors() -> str:
    """The widest instructions that torch uses here, such as AVX2 or AVX512."""
    return torch.backends.cpu.get_cpu_capability()


def is_out_of_memory(error: RuntimeError) -> bool:
    """Only CUDA has an exception class for it."""
    return any(words in str(error) for words in ("out of memory", "can't allocate memory"))


def reuse_freed_memory() -> None:
    """glibc hands a layer's freed tensors back to the system, and the next layer pays for each
    page again: up to a fifth of a pass. These are its trim, padding and mapping thresholds."""
    if platform.libc_ver()[0] == "glibc":
        for option, mebibytes in ((-1, 256), (-2, 64), (-3, 32)):
            ctypes.CDLL(None).mallopt(option, mebibytes << 20)
