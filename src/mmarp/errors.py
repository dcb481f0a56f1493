"""The one exception whose message is written for users."""


class MmarpError(Exception):
    """A problem that the user can fix. The message names the cause and the fix."""
