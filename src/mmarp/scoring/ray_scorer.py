"""Spreads batches over Ray workers, each with its own copy of the model. Workers write nothing."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from mmarp.errors import MmarpError
from mmarp.scoring import open_scorer
from mmarp.scoring.base import Batch, Scorer
from mmarp.scoring.precision import resolve_dtype
from mmarp.scoring.ray_cluster import connected_ray, worker_shares
from mmarp.scoring.spec import ScorerSpec
from mmarp.scoring.tokens import Continuation, PromptTokenizer

_RETRIES = 3
_STOP_POLL_SECONDS = 0.2


class Worker:
    def __init__(self, spec: ScorerSpec) -> None:
        self._spec = spec

    @cached_property
    def _scorer(self) -> Scorer:
        """Loaded by the first call, so that a failure reaches the caller with its message."""
        return open_scorer(self._spec)

    def score_batch(self, batch: Batch) -> tuple[int, np.ndarray]:
        return batch.number, self._scorer.score(batch.prompts, batch.options)

    def score_tokens(self, continuations: Sequence[Continuation]) -> np.ndarray:
        return self._scorer.score_tokens(continuations)


class RayScorer(Scorer):
    """Workers outlive a call. Ray restarts one that dies, and gives it its batch again."""

    def __init__(self, spec: ScorerSpec, tokenizer: PromptTokenizer) -> None:
        super().__init__(tokenizer)
        self._ray = connected_ray()
        folder = Path(spec.model).expanduser()
        # Precision is resolved here, as stored scores are filed under this machine's answer.
        self._spec = replace(
            spec,
            backend="torch",
            dtype=resolve_dtype(spec.dtype),
            model=str(folder.absolute()) if folder.is_dir() else spec.model,
        )
        self._workers: list[Any] = []

    def score_batches(self, batches: Iterable[Batch]) -> Iterator[tuple[int, np.ndarray]]:
        return self._spread(batches, lambda worker: worker.score_batch)

    def score_tokens(self, continuations: Sequence[Continuation]) -> np.ndarray:
        [scores] = self._spread([continuations], lambda worker: worker.score_tokens)
        return scores

    def _spread(self, jobs: Iterable[Any], method: Callable[[Any], Any]) -> Iterator[Any]:
        """Results as they finish. A job is drawn only when a worker is free to take it."""
        self.raise_if_stopped()
        self._workers = self._workers or self._start_workers()
        waiting, idle = iter(jobs), list(self._workers)
        running: dict[Any, Any] = {}
        results: list[Any] = []
        try:
            while True:
                while idle and (job := next(waiting, None)) is not None:
                    worker = idle.pop()
                    running[method(worker).remote(job)] = worker
                # After the refill, so that workers compute while the caller writes.
                yield from results
                if not running:
                    return
                self.raise_if_stopped()
                finished, _ = self._ray.wait(list(running), timeout=_STOP_POLL_SECONDS)
                idle += [running.pop(call) for call in finished]
                results = [self._result(call) for call in finished]
        finally:
            if running:
                self._abandon(running)

    def _result(self, call: Any) -> Any:
        try:
            return self._ray.get(call)
        except self._ray.exceptions.RayError as error:
            if isinstance(cause := getattr(error, "cause", None), MmarpError):
                raise cause from None
            raise MmarpError(
                "A Ray worker failed. Check that every node has mmarp, the model and enough "
                f"memory; finished scores are stored. Ray says: {str(error)[-500:]}"
            ) from error

    def _start_workers(self) -> list[Any]:
        nodes = [node["Resources"] for node in self._ray.nodes() if node["Alive"]]
        actor = self._ray.remote(max_restarts=-1, max_task_retries=_RETRIES)(Worker)
        shares = worker_shares(nodes, self._spec.concurrency)
        return [actor.options(**share).remote(self._spec) for share in shares]

    def _abandon(self, calls: Iterable[Any]) -> None:
        """Cancelling prevents a retry; only ending its worker stops a pass that is under way."""
        for call in calls:
            self._ray.cancel(call)
        while self._workers:
            self._ray.kill(self._workers.pop())
