"""Tries each source on its own, and keeps what it gave. Headlines cannot be had later."""

import time
from collections.abc import Callable

from mmarp.errors import MmarpError
from mmarp.fetching.ledger import Ledger

RETRY_WAITS = (1.0, 4.0, 15.0)
# After so many sources in a row have used all their tries, waiting longer will not help.
MOST_PATIENT_FAILURES = 3


class PassingError(MmarpError):
    """A failure that may not happen again, such as a rate limit."""


class Attempts:
    def __init__(self, ledger: Ledger, report: Callable[[str], None]) -> None:
        self._ledger, self._report = ledger, report
        self._missed: list[str] = []
        self._failures_in_a_row = 0

    def fetch(self, source: str, step: Callable[[], str]) -> None:
        waits = list(RETRY_WAITS) if self._failures_in_a_row < MOST_PATIENT_FAILURES else []
        while True:
            try:
                with self._ledger.transaction():
                    summary = step()
            except MmarpError as error:
                if isinstance(error, PassingError) and waits:
                    time.sleep(waits.pop(0))
                    continue
                self._failures_in_a_row += isinstance(error, PassingError)
                self._missed.append(f"  {source}: {error}")
                summary = "failed"
            else:
                self._failures_in_a_row = 0
            return self._report(f"{source}: {summary}")

    def raise_if_missed(self) -> None:
        if self._missed:
            raise MmarpError("\n".join(["All else was saved, but these failed:", *self._missed]))
