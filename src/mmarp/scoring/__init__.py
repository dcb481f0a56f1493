"""Log-probabilities of answer options. Importing this package does not import torch."""

import os
from typing import TYPE_CHECKING

from mmarp.scoring.spec import DEFAULT_MODEL, ScorerSpec

if TYPE_CHECKING:
    from mmarp.scoring.base import Scorer

__all__ = ["DEFAULT_MODEL", "ScorerSpec", "load_scorer", "open_scorer"]

# Read when torch is imported. By default its threads spin for milliseconds while they wait, and
# one other busy process then slows scoring several times over. This costs 2% on an idle machine.
os.environ.setdefault("GOMP_SPINCOUNT", "1000")


def load_scorer(model: str = DEFAULT_MODEL, dtype: str = "auto") -> "Scorer":
    """A scorer on this machine for a hub name, a model folder or a PEFT adapter."""
    return open_scorer(ScorerSpec(str(model), dtype))


def open_scorer(spec: ScorerSpec) -> "Scorer":
    """The scorer of any back end."""
    from mmarp.scoring.tokens import PromptTokenizer

    if spec.is_server:
        from mmarp.scoring.servers import SERVER_SCORERS

        return SERVER_SCORERS[spec.backend](spec, PromptTokenizer(spec.model))
    if spec.backend == "ray":
        from mmarp.scoring.ray_scorer import RayScorer

        return RayScorer(spec, PromptTokenizer(spec.model))

    from mmarp.scoring.local import local_scorer
    from mmarp.scoring.weights import load_model

    return local_scorer(load_model(spec.model, spec.dtype), PromptTokenizer(spec.model))
