"""Spreads jobs over workers, each with its own copy of a model. Workers write nothing."""

import threading
import time
import weakref
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from mmarp.errors import MmarpError, raise_if_stopped
from mmarp.scoring.backends.workers import Worker, worker_starters
from mmarp.scoring.loading.model_files import hub_revisions, pinned_revisions
from mmarp.scoring.spec import ScorerSpec

# Long enough for a cluster to add a machine.
START_SECONDS = 300
_RETRIES = 3
_STOP_POLL_SECONDS = 0.2

Opener = Callable[[ScorerSpec], Any]
Work = Callable[[Any, Any], Any]


@cache
def _opened(opener: Opener, spec: ScorerSpec) -> Any:
    return opener(spec)


def _run(opener: Opener, spec: ScorerSpec, revisions: dict[str, str], work: Work, job: Any) -> Any:
    """In a worker. A message for the user is returned, so that only a fault raises."""
    pinned_revisions.update(revisions)
    try:
        return work(_opened(opener, spec), job)
    except MmarpError as error:
        return error


@dataclass
class _Place:
    start: Callable[[], Worker]
    worker: Worker | None = None
    # Its job, with the times that it was tried. A worker's first call, which has none, only shows
    # that it has started.
    call: Future[Any] | None = None
    job: tuple[Any, int] | None = None

    def vacate(self) -> None:
        if self.worker:
            self.worker.kill()
        self.worker = self.call = self.job = None


class WorkerPool:
    """Workers outlive a call. One that dies is replaced, and its job is given out again."""

    def __init__(self, spec: ScorerSpec, opener: Opener) -> None:
        folder = Path(spec.model).expanduser()
        model = str(folder.absolute()) if folder.is_dir() else spec.model
        self._model = opener, replace(spec, backend="torch", model=model), hub_revisions(model)
        self._places = [_Place(start) for start in worker_starters(spec.concurrency)]
        for place in self._places:
            weakref.finalize(self, place.vacate)

    def spread(self, work: Work, jobs: Iterable[Any], stop: threading.Event) -> Iterator[Any]:
        """`work(model, job)` for each job, as they finish. Jobs are drawn as workers come free."""
        fresh = ((job, 0) for job in jobs)
        waiting: deque[tuple[Any, int]] = deque()
        results: list[Any] = []
        worked_at = time.monotonic()
        try:
            while True:
                raise_if_stopped(stop)
                self._hand_out(work, waiting, fresh)
                # After that, so that workers compute while the caller writes.
                yield from results
                if any(place.job for place in self._places):
                    worked_at = time.monotonic()
                elif not waiting:
                    return
                elif time.monotonic() - worked_at > START_SECONDS:
                    raise MmarpError(
                        f"No worker started within {START_SECONDS} seconds: the cluster's GPUs or "
                        "cores are taken. See `ray status`; finished work is stored."
                    )
                results = self._collect(waiting)
        finally:
            # Only ending its worker stops a pass that is under way.
            for place in self._places:
                if place.call:
                    place.vacate()

    def _hand_out(
        self, work: Work, waiting: deque[tuple[Any, int]], fresh: Iterator[tuple[Any, int]]
    ) -> None:
        for place in self._places:
            if not waiting and not place.job:
                waiting.extend(filter(None, [next(fresh, None)]))
            if place.call or not waiting:
                continue
            if place.worker:
                place.job = waiting.popleft()
                place.call = place.worker.submit(_run, *self._model, work, place.job[0])
            else:
                place.worker = place.start()
                place.call = place.worker.submit(int)

    def _collect(self, waiting: deque[tuple[Any, int]]) -> list[Any]:
        calls = {place.call: place for place in self._places if place.call}
        results = []
        for call in wait(calls, _STOP_POLL_SECONDS, FIRST_COMPLETED).done:
            place = calls[call]
            job, place.call, place.job = place.job, None, None
            if fault := call.exception():
                place.vacate()
                if not job or job[1] == _RETRIES:
                    raise MmarpError(
                        "A worker failed. Check that every node has mmarp, the model and enough "
                        f"memory; finished work is stored. It says: {str(fault)[-500:]}"
                    ) from fault
                waiting.append((job[0], job[1] + 1))
            elif isinstance(call.result(), MmarpError):
                raise call.result()
            elif job:
                results.append(call.result())
        return results
