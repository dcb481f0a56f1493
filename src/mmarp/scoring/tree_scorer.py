"""The fast path: each distinct prefix token goes through the model once."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor

from mmarp.scoring.attention import plan_blocks
from mmarp.scoring.base import Scorer
from mmarp.scoring.decoder import DecoderLayer, norm_gain, unit_rms
from mmarp.scoring.linear import Linear
from mmarp.scoring.tokens import Continuation, PromptTokenizer
from mmarp.scoring.tree import Chunk, Tree, build_tree, even_slices, plan_chunks

_HEAD_ROWS = 256


class TreeScorer(Scorer):
    """Takes the layers out of `network`, so that the weights are held once."""

    @torch.no_grad()
    def __init__(self, network: Any, tokenizer: PromptTokenizer) -> None:
        super().__init__(tokenizer)
        body, self._config = network.model, network.config
        self._embed, self._rotary = body.embed_tokens, body.rotary_emb
        self._layers = [
            DecoderLayer(body.layers.pop(0), self._config) for _ in range(len(body.layers))
        ]
        self._head = Linear(network.lm_head.weight * norm_gain(body.norm, self._config))
        self._device = network.device
        self.chunk_tokens = 1024 if self._device.type == "cpu" else 16384

    @torch.inference_mode()
    def score_tokens(self, continuations: Sequence[Continuation]) -> np.ndarray:
        tree = build_tree(continuations)
        scores = np.zeros(len(continuations))
        ancestors: list[Tensor | None] = [None] * len(self._layers)
        for chunk in plan_chunks(tree, self.chunk_tokens):
            read_nodes, rows = np.unique(tree.read_nodes[chunk.reads], return_inverse=True)
            final = self._run_layers(tree, chunk, read_nodes, ancestors)
            log_probabilities = self._read(final, rows, tree.read_tokens[chunk.reads])
            np.add.at(scores, tree.read_owners[chunk.reads], log_probabilities)
        return scores

    def _run_layers(
        self, tree: Tree, chunk: Chunk, read_nodes: np.ndarray, ancestors: list[Tensor | None]
    ) -> Tensor:
        """The final states of `read_nodes`. Leaves in `ancestors` what the next chunk needs."""
        embedded = self._embed(self._tensor(tree.tokens[chunk.nodes]))
        stream = embedded.float()
        cos, sin = self._rotary(stream, self._tensor(tree.positions[None, chunk.nodes]))
        rotation = torch.complex(cos[0], sin[0]).chunk(2, dim=1)[0][:, None].contiguous()
        nodes = np.arange(chunk.nodes.start, chunk.nodes.stop)
        kept_keys = self._tensor(chunk.kept_keys)
        blocks = {
            window: plan_blocks(tree, nodes, chunk.keys, window, embedded)
            for window in {layer.window for layer in self._layers}
        }
        for index, layer in enumerate(self._layers):
            self.raise_if_stopped()
            queries, keys_values = layer.project(stream, rotation, ancestors[index])
            ancestors[index] = keys_values.index_select(1, kept_keys)
            if layer is self._layers[-1]:
                # Nothing attends to this layer's output, so only the read nodes need it.
                rows = self._tensor(read_nodes - chunk.nodes.start)
                stream, queries = stream[rows], queries[rows]
                blocks[layer.window] = plan_blocks(
                    tree, read_nodes, chunk.keys, layer.window, embedded
                )
            if len(stream):
                layer.update(stream, queries, keys_values, blocks[layer.window])
        return stream

    def _read(self, final: Tensor, rows: np.ndarray, tokens: np.ndarray) -> np.ndarray:
        """Log-probabilities from a float32 head: bfloat16 logits are 0.125 apart."""
        cap = getattr(self._config, "final_logit_softcapping", None)
        scores = np.empty(len(rows))
        for part in even_slices(len(final), _HEAD_ROWS):
            logits = self._head(unit_rms(final[part], self._config.rms_norm_eps))
            if cap:
                logits.div_(cap).tanh_().mul_(cap)
            reads = slice(*np.searchsorted(rows, [part.start, part.stop]))
            wanted = self._tensor(rows[reads] - part.start), self._tensor(tokens[reads])
            scores[reads] = logits.log_softmax(-1)[wanted].cpu().numpy()
        return scores

    def _tensor(self, array: np.ndarray) -> Tensor:
        return torch.as_tensor(array, device=self._device)
