"""What every dbt Python model needs: short errors, a log line and a prompt Ctrl-C."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from dbt_common.events.functions import fire_event
from dbt_common.events.types import PrintEvent

from mmarp.errors import MmarpError

Model = Callable[[Any, Any], Any]


def announce(line: str) -> None:
    """Shown under --quiet too, as a long wait may follow."""
    fire_event(PrintEvent(msg=line))


def short_errors(model: Model) -> Model:
    """dbt prints a whole traceback, which buries a message that was written for the user."""

    @wraps(model)
    def run(dbt: Any, session: Any) -> Any:
        try:
            return model(dbt, session)
        except MmarpError as error:
            sys.tracebacklimit = 0
            raise error from None

    return run


@contextmanager
def interruption(session: Any) -> Iterator[threading.Event]:
    """On Ctrl-C dbt only interrupts the session's query, which Python code would never notice."""
    stop, interrupt_query = threading.Event(), session.interrupt

    def interrupt() -> None:
        stop.set()
        interrupt_query()

    session.interrupt = interrupt
    try:
        yield stop
    finally:
        del session.interrupt
