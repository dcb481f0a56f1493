"""Counts a job's tokens on a sample, and times a few seconds of it without storing anything."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mmarp.asking.pending import Group, Pending, rendered
from mmarp.generation import open_generator
from mmarp.generation.base import Message
from mmarp.scoring import ScorerSpec, open_scorer
from mmarp.scoring.planning.tokens import Continuation, PromptTokenizer
from mmarp.scoring.planning.tree import build_tree

SAMPLE_SIZE = 60
# Contexts are sampled in runs, as neighbours share their opening tokens.
RUN_LENGTH = 5
PROBE_SECONDS = 1.5
# Generating for a lone prompt is far slower than in a build's batches.
FIRST_ANSWERS = 4


class Cost(NamedTuple):
    """None is unknown."""

    tokens: int | None
    seconds: float | None


def scoring_cost(spec: ScorerSpec, pending: Pending, is_probed: bool) -> Cost:
    tokenizer, numbers = PromptTokenizer(spec.model), range(pending.groups)
    runs = [numbers[at : at + RUN_LENGTH] for at in _sample(numbers[::RUN_LENGTH])]
    groups = pending.fetch([number for run in runs for number in run])
    sampled = [_continuations(tokenizer, group) for group in groups]
    tokens = round(_tree_tokens(sampled) * pending.groups / len(sampled))
    if not is_probed:
        return Cost(tokens, None)
    scorer = open_scorer(_on_one_worker(spec))

    def score(batch: list[list[Continuation]]) -> None:
        scorer.score_tokens(_joined(batch))

    # The first pass also pays for reading the weights.
    score([sampled[0][:1]])
    probed, seconds = _probe(sampled, 1, score)
    return Cost(tokens, seconds * tokens / _tree_tokens(probed))


def answering_cost(
    spec: ScorerSpec, messages: Sequence[Message], max_new_tokens: int, is_probed: bool
) -> Cost:
    """The tokens count each answer at its greatest length."""
    tokenizer, sampled = PromptTokenizer(spec.model), _sample(messages)

    def count(batch: Sequence[Message]) -> int:
        prompts = tokenizer.encode([tokenizer.render(*each) for each in batch])
        return sum(len(prompt) + max_new_tokens for prompt in prompts)

    tokens = round(count(sampled) * len(messages) / len(sampled))
    if not is_probed:
        return Cost(tokens, None)
    generate = open_generator(_on_one_worker(spec)).generate
    probed, seconds = _probe(sampled, FIRST_ANSWERS, lambda batch: generate(batch, max_new_tokens))
    return Cost(tokens, seconds * tokens / count(probed))


def _on_one_worker(spec: ScorerSpec) -> ScorerSpec:
    """Starting workers would take longer than the probe."""
    return replace(spec, backend="torch") if spec.backend == "ray" else spec


def _sample[Item](items: Sequence[Item]) -> list[Item]:
    """Evenly spaced, and all of a small job."""
    places = np.linspace(0, len(items) - 1, min(len(items), SAMPLE_SIZE)).round().astype(int)
    return [items[place] for place in places]


def _probe[Item](
    items: list[Item], size: int, run: Callable[[list[Item]], object]
) -> tuple[list[Item], float]:
    """The last batch and its seconds. Batches double, as a GPU is fast only on large ones."""
    while True:
        # Each batch is new to a server, which may remember the prefixes of the last.
        batch, items = items[:size], items[size:]
        started = time.perf_counter()
        run(batch)
        seconds, size = time.perf_counter() - started, size * 2
        if seconds >= PROBE_SECONDS or len(items) < size:
            return batch, seconds


def _continuations(tokenizer: PromptTokenizer, group: Group) -> list[Continuation]:
    options = [prompt["options"] for prompt in group["prompts"]]
    return tokenizer.continuations(rendered(tokenizer, group), options)


def _joined(contexts: list[list[Continuation]]) -> list[Continuation]:
    return [continuation for context in contexts for continuation in context]


def _tree_tokens(contexts: list[list[Continuation]]) -> int:
    return len(build_tree(_joined(contexts)).tokens)
