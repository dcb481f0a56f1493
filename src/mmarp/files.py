"""Writes that a crash or a full disk cannot leave half done."""

import os
import uuid
from contextlib import suppress
from pathlib import Path

from mmarp.errors import MmarpError

UNFINISHED = ".unfinished"


def write_atomically(path: Path, content: bytes) -> None:
    draft = path.with_name(f"{uuid.uuid4().hex}{UNFINISHED}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(content)
        replace_durably(draft, path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise MmarpError(
            f"Could not write to {path.parent}: {error.strerror}. What was stored before is intact."
        ) from None


def replace_durably(draft: Path, path: Path) -> None:
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    draft.replace(path)
