"""ONNX Runtime on a CPU: the prefix tree, under a mask."""

import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
import torch

from harness.masked_peer import MaskedPeer
from harness.onnx_file import write_onnx


class OnnxPeer(MaskedPeer):
    def __init__(
        self, network: Any, weight_format: str, opening: list[int], chunk_tokens: int
    ) -> None:
        onnxruntime.disable_telemetry_events()
        settings = onnxruntime.SessionOptions()
        settings.intra_op_num_threads = torch.get_num_threads()
        self._folder = tempfile.TemporaryDirectory()
        file = write_onnx(network, weight_format, Path(self._folder.name))
        self._session = onnxruntime.InferenceSession(file, settings, ["CPUExecutionProvider"])
        self._names = [each.name for each in self._session.get_inputs()]
        config = network.config
        self._empty = np.zeros((1, config.num_key_value_heads, 0, config.head_dim), np.float32)
        super().__init__(opening, chunk_tokens)

    def forward(
        self,
        tokens: np.ndarray,
        positions: np.ndarray,
        sees: np.ndarray,
        read_rows: np.ndarray,
        past: Any,
        kept_keys: np.ndarray,
    ) -> tuple[torch.Tensor, Any]:
        inputs = [tokens[None], positions[None], read_rows, np.where(sees, 0, -1e30).astype("f4")]
        inputs += past or [self._empty] * (len(self._names) - len(inputs))
        logits, *cache = self._session.run(None, dict(zip(self._names, inputs, strict=True)))
        return torch.from_numpy(logits[0]), [part.take(kept_keys, axis=2) for part in cache]
