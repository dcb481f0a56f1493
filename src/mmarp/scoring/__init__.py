"""Log-probabilities of answer options. Importing this package does not import torch."""

import os
from typing import TYPE_CHECKING

from mmarp.scoring.spec import DEFAULT_MODEL, ScorerSpec

if TYPE_CHECKING:
    from mmarp.scoring.base import Scorer

__all__ = ["DEFAULT_MODEL", "ScorerSpec", "load_scorer", "open_scorer"]

# Read when torch is imported. By default its threads spin for milliseconds while they wait, and
# one other busy process then slows scoring several times over. This outlasts the gaps in a pass.
os.environ.setdefault("GOMP_SPINCOUNT", "10000")


def load_scorer(model: str = DEFAULT_MODEL, dtype: str = "auto") -> Scorer:
    """A scorer on this machine for a hub name, a model folder or a PEFT adapter."""
    return open_scorer(ScorerSpec(str(model), dtype))


def open_scorer(spec: ScorerSpec) -> Scorer:
    """The scorer of any back end."""
    if spec.is_server:
        from mmarp.scoring.backends.server_scorer import ServerScorer
        from mmarp.scoring.backends.servers import open_server

        return ServerScorer(open_server(spec))
    if spec.backend == "ray":
        from mmarp.scoring.backends.pool_scorer import PoolScorer

        return PoolScorer(spec)

    from mmarp.scoring.engine.local import open_local

    return open_local(spec.model, spec.dtype)
