"""The fast path: each distinct prefix token goes through the model once."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from mmarp.errors import raise_if_stopped
from mmarp.scoring.engine.attention import Block, plan_blocks
from mmarp.scoring.engine.decoder import DecoderLayer, rms_norm
from mmarp.scoring.engine.families import Architecture
from mmarp.scoring.engine.linear import MakeLinear, Projection, float_linear
from mmarp.scoring.engine.torch_scorer import TorchScorer
from mmarp.scoring.planning.prefixes import common_length
from mmarp.scoring.planning.tokens import Continuation, PromptTokenizer
from mmarp.scoring.planning.tree import Chunk, Tree, build_tree, even_slices, plan_chunks

_CHUNK_TOKENS = {"cpu": 1024, "mps": 2048, "cuda": 8192}
_HEAD_ROWS = 128


class _Prefix(NamedTuple):
    """The start of a prompt that is computed already, with each layer's keys and values."""

    tokens: list[int]
    states: list[Any]


class TreeScorer(TorchScorer):
    """Takes the layers out of `network`. Each meets `first` as soon as it is made.

    That pass is in floats, also for int8, and gives `first_scores`. The chat format's opening is
    kept from it: no call pays for those tokens, and the first, whose states are huge, stays exact.
    A batch's last prompt is kept for the next, so that a build pays for its examples once.
    """

    path = "fast path"

    @torch.inference_mode()
    def __init__(
        self,
        network: Any,
        tokenizer: PromptTokenizer,
        linear: MakeLinear = float_linear,
        first: Sequence[Continuation] = (),
    ) -> None:
        super().__init__(tokenizer, network)
        self._model = model = Architecture(network)
        # bfloat16 logits are 0.125 apart.
        self._head = linear(
            [Projection(model.head.float() if linear is float_linear else model.head)]
        )
        self._layers: list[DecoderLayer] = []
        self.chunk_tokens = _CHUNK_TOKENS[self.device.type]
        self._opening = self._last = _Prefix(tokenizer.opening, [None] * model.depth)
        # The opening is read after too, so that it is in the tree and its last node is known.
        tree = build_tree([Continuation([*(tokenizer.opening or [0]), 0], 1), *first])
        nodes, [last] = np.arange(len(tree.tokens)), tree.read_nodes[tree.read_owners == 0]
        kept = np.flatnonzero((nodes <= last) & (tree.ends > last))
        whole = Chunk(slice(0, len(nodes)), nodes, kept, slice(None))
        read = self._read_chunk(tree, whole, self._new_layers(linear), self._opening.states)
        self.first_scores = np.bincount(tree.read_owners, read)[1:]

    def score_tokens(self, continuations: Sequence[Continuation]) -> np.ndarray:
        self._forget()
        try:
            return self._score_next(continuations)
        finally:
            self._forget()

    def _score_next(self, continuations: Sequence[Continuation]) -> np.ndarray:
        return super().score_tokens(continuations)

    def _forget(self) -> None:
        self._last = self._opening

    def _new_layers(self, linear: MakeLinear) -> Iterator[DecoderLayer]:
        for settings, weights in self._model.take_layers():
            self._layers.append(DecoderLayer(settings, weights, linear))
            yield self._layers[-1]

    def _score_chunks(self, continuations: Sequence[Continuation]) -> np.ndarray:
        scores = np.empty(len(continuations))
        lengths = np.array([len(each.tokens) - 1 for each in continuations])
        # Prompts on the two sides of a rotary switch can share nothing.
        is_long = lengths > self._model.rotary_switch
        for members, is_shared in ((~is_long, True), (is_long, False)):
            if members.any():
                alike = list(compress(continuations, members))
                scores[members] = self._score_tree(build_tree(alike), is_shared)
        return scores

    def _score_tree(self, tree: Tree, is_shared: bool) -> np.ndarray:
        # The nodes before the first read are the start of one prompt.
        start = tree.tokens[: tree.read_nodes[0]].tolist() if is_shared else []
        ancestors, read = self._take_states(start), []
        for chunk in plan_chunks(tree, self.chunk_tokens, len(ancestors[0])):
            read.append(self._read_chunk(tree, chunk, self._layers, ancestors))
        if is_shared:
            self._last = _Prefix(tree.tokens[chunk.keys[chunk.kept_keys]].tolist(), ancestors)
        return np.bincount(tree.read_owners, np.concatenate(read))

    def _take_states(self, start: list[int]) -> list[Tensor]:
        """Of as much of `start` as is computed already."""
        prefix = max(self._opening, self._last, key=lambda each: common_length(each.tokens, start))
        # Or a long context would stay in memory beside the next.
        self._forget()
        known = common_length(prefix.tokens, start)
        return [states[:known] for states in prefix.states]

    def _read_chunk(
        self, tree: Tree, chunk: Chunk, layers: Iterable[DecoderLayer], ancestors: list[Any]
    ) -> np.ndarray:
        """The chunk's reads. Leaves in `ancestors` the keys and values that the next one needs."""
        nodes = np.arange(chunk.nodes.start, chunk.nodes.stop)
        read_nodes, rows = np.unique(tree.read_nodes[chunk.reads], return_inverse=True)
        stream = self._model.embed(self._tensor(tree.tokens[nodes]))
        positions, kept_keys = self._tensor(tree.positions[nodes]), self._tensor(chunk.kept_keys)
        longest = int(tree.positions.max()) + 1
        rotation = cache(lambda table: self._model.rotation(positions, longest, table))
        blocks: dict[int | None, list[Block]] = {}
        for index, layer in enumerate(layers):
            raise_if_stopped(self.stop)
            settings = layer.settings
            turns = None if settings.rotary is None else rotation(settings.rotary)
            queries, keys_values = layer.project(stream, turns, ancestors[index])
            ancestors[index] = keys_values.index_select(0, kept_keys)
            if index == self._model.depth - 1:
                # Nothing attends to this layer's output, so only the read nodes need it.
                wanted = self._tensor(read_nodes - chunk.nodes.start)
                stream, queries, nodes, blocks = stream[wanted], queries[wanted], read_nodes, {}
            if (window := settings.window) not in blocks:
                group = settings.heads // settings.key_heads
                blocks[window] = plan_blocks(tree, nodes, chunk.keys, window, group, keys_values)
            if len(stream):
                layer.update(stream, queries, keys_values, blocks[window])
        return self._log_probabilities(stream, rows, tree.read_tokens[chunk.reads])

    def _log_probabilities(self, final: Tensor, rows: np.ndarray, tokens: np.ndarray) -> np.ndarray:
        model, scores = self._model, np.empty(len(rows))
        for part in even_slices(len(final), _HEAD_ROWS):
            reads = slice(*np.searchsorted(rows, [part.start, part.stop]))
            row, token = self._tensor(rows[reads] - part.start), self._tensor(tokens[reads])
            normed = rms_norm(final[part], model.final_gain, model.epsilon)
            [logits] = self._head(normed)
            # The options' own logits are exact in any precision.
            logits[row, token] = (normed[row] * model.head[token]).sum(1)
            if model.logit_cap:
                logits.div_(model.logit_cap).tanh_().mul_(model.logit_cap)
            scores[reads] = logits.log_softmax(-1)[row, token].cpu().numpy()
        return scores

    def _tensor(self, array: np.ndarray) -> Tensor:
        return torch.as_tensor(array, device=self.device)
