"""Opens a model in int8, and measures once how far that is from float32."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
import torch
from huggingface_hub import constants

from mmarp.digests import digest, file_stamp
from mmarp.errors import MmarpError
from mmarp.files import write_atomically
from mmarp.scoring.engine.int8 import RECIPE, Int8Linear
from mmarp.scoring.engine.probe import probe
from mmarp.scoring.engine.tree_scorer import TreeScorer
from mmarp.scoring.loading.model_files import deciding_files
from mmarp.scoring.loading.weights import load_model
from mmarp.scoring.planning.tokens import Continuation, PromptTokenizer
from mmarp.scoring.spec import COARSE_INT8

# Root mean square, in log-odds. docs/speed.md shows what such errors do to equilibria.
LARGEST_ERROR = 0.12
# Tokens times weights: about ten seconds of one core.
_BATCH_WORK = 6e11
_LARGEST_BATCH = 50_000


class Int8Scorer(TreeScorer):
    def __init__(self, model: str, tokenizer: PromptTokenizer) -> None:
        self._name, prompts = model, probe(tokenizer)
        # In the files' own type the weights are mapped, and only one layer is ever copied.
        network = load_model(model, "auto")
        tokens = _BATCH_WORK * torch.get_num_threads() / network.num_parameters()
        self.batch_tokens = min(tokens, _LARGEST_BATCH)
        super().__init__(network, tokenizer, Int8Linear, prompts)
        if (error := remembered_error(model)) is None:
            misses = (self.score_tokens(prompts) - self.first_scores).reshape(-1, 2)
            error = float(np.sqrt(np.mean(np.diff(misses) ** 2)))
            # Where the cache is read-only, the check is repeated.
            with suppress(MmarpError):
                write_atomically(_memo(model), str(error).encode())
        self.error = error
        self.precision = "int8" if error <= LARGEST_ERROR else COARSE_INT8
        self.remark = f"log-odds typically {error:.2f} from float32's"

    def _score_chunks(self, continuations: Sequence[Continuation]) -> np.ndarray:
        # Attention to a text's first token survives int8, but what that token itself predicts
        # does not. No build asks that.
        if any(len(tokens) - length == 1 for tokens, length in continuations):
            exact = TreeScorer(load_model(self._name, "float32"), self.tokenizer)
            exact.stop = self.stop
            return exact.score_tokens(continuations)
        return super()._score_chunks(continuations)


def remembered_error(model: str) -> float | None:
    with suppress(OSError, ValueError):
        return float(_memo(model).read_bytes())
    return None


def _memo(model: str) -> Path:
    """Beside the downloaded models: the verdict holds for every project on this machine."""
    name = digest(RECIPE, [file_stamp(file) for file in deciding_files(model)])
    return Path(constants.HF_ASSETS_CACHE, "mmarp", "int8", name)
