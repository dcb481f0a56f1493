"""The one exception whose message is written for users."""

import threading


class MmarpError(Exception):
    """A problem that the user can fix. The message names the cause and the fix."""


def raise_if_stopped(stop: threading.Event) -> None:
    """Long work calls this about once a second, so that Ctrl-C ends it."""
    if stop.is_set():
        raise MmarpError("Interrupted. Finished work is stored; build again to resume.")
