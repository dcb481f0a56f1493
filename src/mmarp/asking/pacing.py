"""Sizes batches by time, so that work is stored every few seconds on any model and machine."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator

from tqdm import tqdm

BATCH_SECONDS = 10


class Pace:
    """Batches start small, so that progress shows soon. Given a `full_cost`, they double up to it
    and ignore the clock: the same items then always make the same batches."""

    def __init__(self, first_cost: float = 800, full_cost: float | None = None) -> None:
        self._budget, self._full_cost = first_cost, full_cost
        self._costs: dict[int, int] = {}
        self._done = 0
        self._started = time.monotonic()

    def batches[Item](
        self, items: Iterable[Item], cost_of: Callable[[Item], int]
    ) -> Iterator[list[Item]]:
        batch: list[Item] = []
        number = 0
        for item in items:
            batch.append(item)
            self._costs[number] = self._costs.get(number, 0) + cost_of(item)
            if self._costs[number] >= self._budget:
                yield batch
                batch, number = [], number + 1
        if batch:
            yield batch

    def finished(self, number: int) -> None:
        self._done += self._costs.pop(number)
        if self._full_cost:
            self._budget = min(2 * self._budget, self._full_cost)
        else:
            self._budget = BATCH_SECONDS * self._done / max(time.monotonic() - self._started, 1e-3)


def progress_bar(total: int, unit: str, is_shown: bool) -> tqdm:
    """With time left. In a log file it adds a line twice a minute."""
    interval = 0.5 if sys.stderr.isatty() else 30
    return tqdm(total=total, unit=unit, disable=not is_shown, mininterval=interval, smoothing=0)
