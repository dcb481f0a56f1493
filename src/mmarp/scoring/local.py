"""Chooses the path for a model on this machine."""

from typing import Any

from mmarp.scoring.base import Scorer
from mmarp.scoring.decoder import is_supported
from mmarp.scoring.general_scorer import GeneralScorer
from mmarp.scoring.tokens import PromptTokenizer
from mmarp.scoring.tree_scorer import TreeScorer


def local_scorer(network: Any, tokenizer: PromptTokenizer) -> Scorer:
    return (TreeScorer if is_supported(network.config) else GeneralScorer)(network, tokenizer)
