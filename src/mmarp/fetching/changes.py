"""Holds one source's files in memory until it has answered, then writes all or none."""

import shutil
import tempfile
from contextlib import ExitStack
from pathlib import Path

from mmarp.errors import MmarpError


class Changes:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._before: dict[str, bytes | None] = {}
        self._after: dict[str, bytes] = {}

    def read(self, name: str) -> bytes | None:
        """The file as it will be, or None if there will be none."""
        if name not in self._before:
            self._before[name] = self._on_disk(name)
        return self._after.get(name, self._before[name])

    def write(self, name: str, content: bytes) -> None:
        if content != self.read(name):
            self._after[name] = content

    def commit(self) -> None:
        if not self._after:
            return
        for name in self._after:
            if self._on_disk(name) != self._before[name]:
                raise MmarpError(f"{name} changed during the fetch. Run the fetch again.")
        try:
            with ExitStack() as undo:
                _make_folder(self.folder, undo)
                self._swap_in(undo)
                undo.pop_all()
        except OSError as error:
            raise MmarpError(f"Cannot write to {self.folder}: {error.strerror}.") from None

    def _swap_in(self, undo: ExitStack) -> None:
        # A hidden folder, which readers skip, on the same disk, so that a rename is atomic.
        staging = Path(tempfile.mkdtemp(prefix=".fetch-", dir=self.folder))
        undo.callback(shutil.rmtree, staging, ignore_errors=True)
        for number, (name, content) in enumerate(self._after.items()):
            (staging / f"{number}.new").write_bytes(content)
            if self._before[name] is not None:
                shutil.copy2(self.folder / name, staging / f"{number}.old")
                shutil.copymode(self.folder / name, staging / f"{number}.new")
        for number, name in enumerate(self._after):
            target = self.folder / name
            _make_folder(target.parent, undo)
            if self._before[name] is None:
                undo.callback(target.unlink, missing_ok=True)
            else:
                undo.callback((staging / f"{number}.old").replace, target)
            (staging / f"{number}.new").replace(target)
        shutil.rmtree(staging, ignore_errors=True)

    def _on_disk(self, name: str) -> bytes | None:
        path = self.folder / name
        return path.read_bytes() if path.is_file() else None


def _make_folder(folder: Path, undo: ExitStack) -> None:
    if not folder.is_dir():
        _make_folder(folder.parent, undo)
        folder.mkdir()
        undo.callback(folder.rmdir)
