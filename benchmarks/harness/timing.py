"""Times each engine on the same token ids. One engine's weights are in memory at a time."""

import gc
import os
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from harness.limit import product_rate, tree_flops
from harness.models import cached_gguf, open_network, open_tokenizer
from harness.reference import plain_scores
from harness.transformers_peer import CachePeer, MaskPeer
from harness.workload import CONTEXT_TOKENS, OPTIONS, asset_day
from mmarp.scoring.local import local_scorer
from mmarp.scoring.tokens import Continuation, PromptTokenizer
from mmarp.scoring.tree import build_tree

Engine = Callable[[Sequence[Continuation]], np.ndarray]


class Timing(NamedTuple):
    seconds: float
    scores: np.ndarray


@dataclass
class Row:
    model: str
    context: str
    prices: int
    prompts: list[str]
    options: list[list[str]]
    continuations: list[Continuation]
    timings: dict[str, Timing] = field(default_factory=dict)
    # Our pass alone, without tokenising.
    pass_seconds: float = float("inf")
    lone_prompt_seconds: float = float("nan")
    flops: float = 0.0
    product_rate: float = 0.0


def measure(model: str, flags: Namespace) -> list[Row]:
    tokenizer = open_tokenizer(model)
    warm_up = tokenizer.continuations(*asset_day(tokenizer, 20, 2))
    rows = []
    for context in flags.contexts:
        for prices in flags.prices:
            day = asset_day(tokenizer, CONTEXT_TOKENS[context], prices)
            rows.append(Row(model, context, prices, *day, tokenizer.continuations(*day)))
    _time_ours(rows, tokenizer, warm_up, flags)
    gc.collect()
    _time_transformers(rows, warm_up, flags)
    if "llamacpp" in flags.peers:
        _time_llamacpp(rows, warm_up, flags)
    return rows


def _time_ours(
    rows: list[Row], tokenizer: PromptTokenizer, warm_up: list[Continuation], flags: Namespace
) -> None:
    network = open_network(rows[0].model, flags.dtype)
    rate = product_rate(network.config, flags.dtype)
    scorer: Any = local_scorer(network, tokenizer)
    score_tokens = scorer.score_tokens
    score_tokens(warm_up)

    def timed_pass(row: Row, continuations: Sequence[Continuation]) -> np.ndarray:
        seconds, scores = _fastest(partial(score_tokens, continuations), 1)
        row.pass_seconds = min(row.pass_seconds, seconds)
        return scores

    for row in rows:
        # Timing the pass inside `score` gives both rates from one run.
        scorer.score_tokens = partial(timed_pass, row)
        _record(row, "ours", partial(scorer.score, row.prompts, row.options), flags)
        row.flops = tree_flops(network.config, build_tree(row.continuations))
        row.product_rate = rate


def _time_transformers(rows: list[Row], warm_up: list[Continuation], flags: Namespace) -> None:
    network = open_network(rows[0].model, flags.dtype)
    network.set_attn_implementation(flags.attention)
    engines: dict[str, Engine] = {
        "transformers": CachePeer(network, flags.suffix_batch).score_tokens,
        "transformers-mask": MaskPeer(network).score_tokens,
    }
    for name in sorted(engines.keys() & flags.peers):
        engines[name](warm_up)
        for row in rows:
            _record(row, name, partial(engines[name], row.continuations), flags)

    plain_scores(network, warm_up[:1])
    for context in flags.contexts:
        alike = [row for row in rows if row.context == context]
        # One pass gives both of a prompt's options, so each prompt is charged for only one.
        lone = alike[0].continuations[:: len(OPTIONS)][: flags.lone_prompts]
        seconds = _fastest(partial(plain_scores, network, lone), 1).seconds
        for row in alike:
            row.lone_prompt_seconds = seconds / len(lone)


def _time_llamacpp(rows: list[Row], warm_up: list[Continuation], flags: Namespace) -> None:
    # llama.cpp's OpenMP would otherwise load with our short spin, which slows it by a seventh.
    os.environ.pop("GOMP_SPINCOUNT", None)
    from harness.llamacpp_peer import LlamaCppPeer

    file = cached_gguf(rows[0].model, flags.dtype)
    with closing(LlamaCppPeer(file, flags.micro_batch, flags.flash, flags.kv_type)) as peer:
        peer.prepare(warm_up)
        peer.score_tokens(warm_up)
        for row in rows:
            peer.prepare(row.continuations)
            _record(row, "llamacpp", partial(peer.score_tokens, row.continuations), flags)


def _record(row: Row, engine: str, run: Callable[[], np.ndarray], flags: Namespace) -> None:
    row.timings[engine] = timing = _fastest(run, flags.repeats)
    label = f"{row.model}, {row.context}, {row.prices} prices, {engine}"
    print(f"{label}: {timing.seconds:.2f} s", file=sys.stderr)


def _fastest(run: Callable[[], np.ndarray], repeats: int) -> Timing:
    seconds = []
    for _ in range(repeats):
        start = time.perf_counter()
        scores = run()
        seconds.append(time.perf_counter() - start)
    return Timing(min(seconds), scores)
