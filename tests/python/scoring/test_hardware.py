import pytest
import torch

from mmarp.errors import MmarpError
from mmarp.scoring.loading.hardware import best_device, float_dtype


@pytest.mark.parametrize(
    ("has_cuda", "has_mps", "chosen", "device"),
    [
        (True, False, "", "cuda"),
        (False, True, "", "mps"),
        (False, False, "", "cpu"),
        (False, True, "cpu", "cpu"),
    ],
)
def test_a_gpu_is_used_unless_the_cpu_is_chosen(monkeypatch, has_cuda, has_mps, chosen, device):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: has_cuda)
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: has_mps)
    monkeypatch.setenv("MMARP_DEVICE", chosen)
    assert best_device() == device


def test_an_absent_device_is_explained(monkeypatch):
    monkeypatch.setenv("MMARP_DEVICE", "tpu")
    with pytest.raises(MmarpError, match=r"MMARP_DEVICE is 'tpu'; this machine has .*cpu"):
        best_device()


def test_a_gpu_that_only_emulates_bfloat16_gets_float32(monkeypatch):
    monkeypatch.setattr(
        torch.cuda, "is_bf16_supported", lambda including_emulation=True: including_emulation
    )
    assert float_dtype("auto", "cuda") == "float32"
    assert float_dtype("bfloat16", "cuda") == "bfloat16"
