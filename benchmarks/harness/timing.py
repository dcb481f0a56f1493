"""Times the engines on the same token ids, each in a process of its own."""

import multiprocessing
import os
import sys
import time
from argparse import Namespace
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

import numpy as np
import torch

from harness.engines import OURS, open_engine
from harness.models import open_tokenizer
from harness.workload import SHAPES, Shape, workload

# OpenMP's own default. Ours is lower, which would slow the peers.
_PEER_SPIN = "300000"
_OUR_SPIN = os.environ["GOMP_SPINCOUNT"]


class Timing(NamedTuple):
    seconds: float
    scores: np.ndarray


def measure(engine: str, model: str, flags: Namespace) -> dict[str, Timing]:
    """By shape."""
    os.environ["GOMP_SPINCOUNT"] = _OUR_SPIN if engine == OURS else _PEER_SPIN
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(_measure_here, engine, model, flags).result()


def _measure_here(engine: str, model: str, flags: Namespace) -> dict[str, Timing]:
    torch.set_num_threads(flags.threads)
    tokenizer, scorer = open_tokenizer(model), open_engine(engine, model, flags)

    def timed(shape: Shape) -> Timing:
        continuations = tokenizer.continuations(*workload(tokenizer, shape))
        if engine != OURS:
            scorer.prepare(continuations)
        started = time.perf_counter()
        scores = scorer.score_tokens(continuations)
        return Timing(time.perf_counter() - started, scores)

    timed(Shape(1, 20, 2))
    rounds = [{name: timed(SHAPES[name]) for name in flags.shapes} for _ in range(flags.repeats)]
    fastest = {
        name: min((each[name] for each in rounds), key=lambda timing: timing.seconds)
        for name in flags.shapes
    }
    seconds = ", ".join(f"{timing.seconds:.2f}" for timing in fastest.values())
    print(f"{model}, {getattr(scorer, 'setup', engine)}: {seconds} s", file=sys.stderr)
    return fastest
