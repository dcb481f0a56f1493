"""Writes a Llama model as an ONNX graph of fused operators that takes a mask and a cache."""

from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper

_BLOCK = 128
_MICROSOFT = "com.microsoft"


class _Graph:
    """int8-weights: blocks of 8-bit weights, multiplied in float32. int8-blocks: rows are quantised
    in blocks too. int8-dynamic: one step for all rows, which is what `quantize_dynamic` writes."""

    def __init__(self, weights_file: BinaryIO, weight_format: str) -> None:
        self._file, self._format = weights_file, weight_format
        self.nodes: list[onnx.NodeProto] = []
        self.weights: list[TensorProto] = []

    def add(
        self, operator: str, *inputs: Any, outputs: list[str] | None = None, **more: Any
    ) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        outputs = outputs or [f"value{len(self.nodes)}"]
        self.nodes.append(helper.make_node(operator, names, outputs, **more))
        return outputs[0]

    def linear(self, rows: str, module: Any) -> str:
        weight = module.weight.detach().float()
        outputs, inputs = weight.shape
        if self._format == "float32":
            return self.add("MatMul", rows, weight.T)
        if self._format == "int8-dynamic":
            # Seven bits, as ONNX Runtime advises for a CPU without VNNI.
            steps = weight.abs().amax(1) / 64
            codes = (weight.T / steps).round().to(torch.int8)
            return self.add("DynamicQuantizeMatMul", rows, codes, steps, domain=_MICROSOFT)
        blocks = torch.nn.functional.pad(weight, (0, -inputs % _BLOCK)).view(outputs, -1, _BLOCK)
        steps = blocks.abs().amax(2).clamp(min=1e-12) / 127
        codes = (blocks / steps[..., None]).round().add(128).to(torch.uint8)
        level = 4 if self._format == "int8-blocks" else 1
        shape = {"K": inputs, "N": outputs, "bits": 8, "block_size": _BLOCK}
        return self.add(
            "MatMulNBits", rows, codes, steps, domain=_MICROSOFT, accuracy_level=level, **shape
        )

    def norm(self, rows: str, module: Any) -> str:
        gain = module.weight.detach().float()
        return self.add("RMSNormalization", rows, gain, epsilon=module.variance_epsilon)

    def _constant(self, tensor: torch.Tensor) -> str:
        """Kept in a file of their own, as a graph may not exceed 2 GB."""
        array = tensor.contiguous().numpy()
        place = {"location": Path(self._file.name).name, "offset": self._file.tell()}
        array.tofile(self._file)
        weight = TensorProto(
            name=f"weight{len(self.weights)}",
            dims=array.shape,
            data_type=helper.np_dtype_to_tensor_dtype(array.dtype),
            data_location=TensorProto.EXTERNAL,
        )
        for key, value in (place | {"length": array.nbytes}).items():
            weight.external_data.add(key=key, value=str(value))
        self.weights.append(weight)
        return weight.name


def write_onnx(network: Any, weight_format: str, folder: Path) -> Path:
    config, body = network.config, network.model
    if config.model_type != "llama" or config.attention_bias or config.mlp_bias:
        raise ValueError("Only a Llama model without biases can be written as ONNX here.")
    caches = [f"{part}{index}" for index in range(len(body.layers)) for part in ("keys", "values")]
    with (folder / "weights").open("wb") as file:
        graph = _Graph(file, weight_format)
        places = torch.arange(config.max_position_embeddings)[None]
        tables = (part[0].chunk(2, dim=1)[0] for part in body.rotary_emb(torch.ones(1), places))
        turns = [graph.add("Gather", table, "positions") for table in tables]
        stream = graph.add("Gather", body.embed_tokens.weight.detach().float(), "tokens")
        for index, layer in enumerate(body.layers):
            mixed = _attention(graph, layer, stream, turns, caches[2 * index : 2 * index + 2])
            if layer is body.layers[-1]:
                stream, mixed = (graph.add("Gather", x, "read", axis=1) for x in (stream, mixed))
            stream = graph.add("Add", stream, graph.linear(mixed, layer.self_attn.o_proj))
            stream = graph.add("Add", stream, _mlp(graph, layer, stream))
        logits = graph.linear(graph.norm(stream, body.norm), network.lm_head)

    def declared(name: str, dtype: Any, shape: list[Any] | None = None) -> onnx.ValueInfoProto:
        return helper.make_tensor_value_info(
            name, helper.np_dtype_to_tensor_dtype(np.dtype(dtype)), shape
        )

    cache_shape = [1, config.num_key_value_heads, "known", config.head_dim]
    inputs = [declared(name, np.int64, [1, "rows"]) for name in ("tokens", "positions")]
    inputs += [declared("read", np.int64, ["reads"]), declared("mask", "f4", ["rows", "keys"])]
    inputs += [declared(name, "f4", cache_shape) for name in caches]
    outputs = [declared(name, "f4") for name in (logits, *(f"new_{each}" for each in caches))]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "llama", inputs, outputs, graph.weights),
        opset_imports=[helper.make_opsetid("", 23), helper.make_opsetid(_MICROSOFT, 1)],
        ir_version=11,
    )
    (folder / "model.onnx").write_bytes(model.SerializeToString())
    return folder / "model.onnx"


def _attention(graph: _Graph, layer: Any, stream: str, turns: list[str], cache: list[str]) -> str:
    attention, normed = layer.self_attn, graph.norm(stream, layer.input_layernorm)
    heads, key_heads = attention.config.num_attention_heads, attention.config.num_key_value_heads
    queries, keys = (
        graph.add("RotaryEmbedding", graph.linear(normed, module), *turns, num_heads=count)
        for module, count in ((attention.q_proj, heads), (attention.k_proj, key_heads))
    )
    return graph.add(
        "Attention",
        *(queries, keys, graph.linear(normed, attention.v_proj), "mask", *cache),
        outputs=[f"mixed_{cache[0]}", *(f"new_{name}" for name in cache)],
        q_num_heads=heads,
        kv_num_heads=key_heads,
    )


def _mlp(graph: _Graph, layer: Any, stream: str) -> str:
    normed = graph.norm(stream, layer.post_attention_layernorm)
    # With alpha at 1 this is SiLU.
    gate = graph.add(
        "QuickGelu", graph.linear(normed, layer.mlp.gate_proj), domain=_MICROSOFT, alpha=1.0
    )
    gated = graph.add("Mul", gate, graph.linear(normed, layer.mlp.up_proj))
    return graph.linear(gated, layer.mlp.down_proj)
