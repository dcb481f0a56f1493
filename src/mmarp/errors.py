"""The one exception whose message is written for users."""

import difflib
import threading
from collections.abc import Collection


class MmarpError(Exception):
    """A problem that the user can fix. The message names the cause and the fix."""


def raise_if_stopped(stop: threading.Event) -> None:
    """Long work calls this about once a second, so that Ctrl-C ends it."""
    if stop.is_set():
        raise MmarpError("Interrupted. Finished work is stored; build again to resume.")


def nearest(word: str, known: Collection[str]) -> str:
    """Advice for a name that is not among those known."""
    close = difflib.get_close_matches(word, known, n=1)
    return f"Did you mean {close[0]}?" if close else f"Use one of: {', '.join(known)}."
