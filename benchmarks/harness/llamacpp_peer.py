"""llama.cpp through its C API: the whole prefix tree in one batch, logits only where read."""

from collections.abc import Sequence
from pathlib import Path

import llama_cpp as api
import numpy as np
import torch
from gguf import GGMLQuantizationType
from llama_cpp._logger import set_verbose

from mmarp.scoring.planning.tokens import Continuation
from mmarp.scoring.planning.tree import Tree, build_tree


class LlamaCppPeer:
    def __init__(
        self,
        file: Path,
        opening: list[int],
        micro_batch: int,
        has_flash_attention: bool,
        cache_type: str,
    ) -> None:
        self._known = len(opening)
        set_verbose(False)
        api.llama_backend_init()
        model = api.llama_model_load_from_file(bytes(file), api.llama_model_default_params())
        if not model:
            raise RuntimeError(f"llama.cpp cannot load {file}.")
        self._model = model
        self._context: api.llama_context_p | None = None
        self._settings = settings = api.llama_context_default_params()
        settings.n_ubatch, settings.kv_unified = micro_batch, True
        settings.n_threads = settings.n_threads_batch = torch.get_num_threads()
        settings.flash_attn_type = int(has_flash_attention)
        settings.type_k = settings.type_v = GGMLQuantizationType[cache_type.upper()]

    def prepare(self, continuations: Sequence[Continuation]) -> None:
        """Allocates a context of just the right size and caches the opening, outside the timing."""
        self._free_context()
        tree = build_tree(continuations)
        self._settings.n_ctx = self._settings.n_batch = max(len(tree.tokens), 256)
        self._settings.n_seq_max = len(_leaves(tree))
        self._context = api.llama_init_from_model(self._model, self._settings)
        if not self._context:
            raise RuntimeError("llama.cpp has no context. It takes at most 256 prompts at once.")
        self._decode(tree, range(self._known))

    def score_tokens(self, continuations: Sequence[Continuation]) -> np.ndarray:
        """Once after each `prepare`."""
        tree, context = build_tree(continuations), self._context
        self._decode(tree, range(self._known, len(tree.tokens)))
        size = api.llama_vocab_n_tokens(api.llama_model_get_vocab(self._model))
        read_nodes, rows = np.unique(tree.read_nodes, return_inverse=True)
        pointers = [api.llama_get_logits_ith(context, int(row)) for row in read_nodes - self._known]
        logits = np.stack([np.ctypeslib.as_array(pointer, (size,)) for pointer in pointers])
        scores = torch.from_numpy(logits).log_softmax(-1).numpy()[rows, tree.read_tokens]
        return np.bincount(tree.read_owners, scores)

    def _decode(self, tree: Tree, nodes: range) -> None:
        batch = _batch(tree, nodes)
        status = api.llama_decode(self._context, batch)
        api.llama_batch_free(batch)
        if status:
            raise RuntimeError(f"llama_decode returned {status}.")

    def close(self) -> None:
        self._free_context()
        api.llama_model_free(self._model)

    def _free_context(self) -> None:
        if self._context:
            api.llama_free(self._context)


def _leaves(tree: Tree) -> np.ndarray:
    return np.flatnonzero(tree.ends == np.arange(len(tree.ends)) + 1)


def _batch(tree: Tree, nodes: range) -> api.llama_batch:
    """Each leaf is a sequence, and a node belongs to those of the leaves below it."""
    leaves = _leaves(tree)
    firsts, lasts = np.searchsorted(leaves, [nodes, tree.ends[nodes]]).tolist()
    is_read = np.isin(nodes, tree.read_nodes).tolist()
    sequences = np.arange(len(leaves))
    batch = api.llama_batch_init(len(nodes), 0, len(leaves))
    batch.n_tokens = len(nodes)
    for row, (node, first, last) in enumerate(zip(nodes, firsts, lasts, strict=True)):
        batch.token[row], batch.pos[row] = tree.tokens[node], tree.positions[node]
        batch.logits[row], batch.n_seq_id[row] = is_read[row], last - first
        np.ctypeslib.as_array(batch.seq_id[row], (last - first,))[:] = sequences[first:last]
    return batch
