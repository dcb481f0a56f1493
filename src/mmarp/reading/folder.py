"""Finds the files of a dataset folder and pairs each with its options."""

import os
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from mmarp.errors import MmarpError
from mmarp.reading.data_file import DataFile
from mmarp.reading.options import OPTIONS_FILE, load_rules, options_for

# Hidden and lock files, checksums, and the papers that come with a download.
LITTER = re.compile(
    r"(?i)(\.|~\$).*|.*~|thumbs\.db|desktop\.ini|__macosx|_success|(readme|licen[cs]e)(\..*)?"
    r"|(.*\.)?(sha\d*|md5|crc\d*|checksum)(sums?|s)(\.txt)?|.+\.(sha\d*|md5|crc\d*|checksum|sig|asc)"
)


class Dataset:
    def __init__(self, folder: Path) -> None:
        if not folder.is_dir():
            raise MmarpError(
                f"The dataset folder {folder} does not exist. "
                "Set data_dir to a folder that holds assets.csv and prices/."
            )
        self.folder = folder
        self.rules = load_rules(folder)
        for rule in self.rules:
            names = (file.name for file in self._walk(""))
            if not (folder / rule.pattern).exists() and not any(map(rule.covers, names)):
                raise MmarpError(
                    f"{OPTIONS_FILE}, line {rule.line}: no file matches {rule.pattern!r}. "
                    "Give a path from the dataset folder, such as prices/*.csv, or delete the line."
                )

    def table(self, stem: str) -> DataFile | None:
        """The top-level file of this name, in whichever format it was saved."""
        files = [self._file(path.name) for path in sorted(self.folder.iterdir()) if path.is_file()]
        found = [file for file in files if file.stem.lower() == stem and not file.options.skip]
        if len(found) > 1:
            raise found[0].question(f"{found[1].name} holds the same table.", "skip: true")
        return found[0] if found else None

    def files(self, *folder_names: str) -> list[DataFile]:
        tops = [top for top in sorted(self.folder.iterdir()) if top.name.lower() in folder_names]
        return [
            file for top in tops for file in self._walk(f"{top.name}/") if not file.options.skip
        ]

    def _file(self, name: str, member: str = "") -> DataFile:
        whole = f"{name}/{member}" if member else name
        return DataFile(self.folder / name, whole, options_for(whole, self.rules), member)

    def _walk(self, prefix: str, above: tuple[Path, ...] = ()) -> Iterator[DataFile]:
        folder = (self.folder / prefix).resolve()
        if folder in above:
            raise MmarpError(f"{prefix[:-1]} links back to a folder above it. Delete the link.")
        try:
            names = {name for name in os.listdir(folder) if not LITTER.fullmatch(name)}  # noqa: PTH208
        except OSError as error:
            raise MmarpError(
                f"{prefix[:-1]} cannot be read as a folder: {error.strerror}."
            ) from None
        # SN2 and StockNet keep a tokenised copy of the same rows beside the raw ones.
        for name in sorted(names - ({"preprocessed"} if "raw" in names else set())):
            file = self._file(prefix + name)
            if not file.options.skip and file.path.is_dir():
                yield from self._walk(f"{file.name}/", (*above, folder))
            else:
                yield from self._members(file) or [file]

    def _members(self, file: DataFile) -> list[DataFile]:
        """A zip archive is a folder."""
        if file.name.lower().endswith(".zip"):
            with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(file.path) as archive:
                return [
                    self._file(file.name, name)
                    for name in sorted(archive.namelist())
                    if not name.endswith("/") and not any(map(LITTER.fullmatch, name.split("/")))
                ]
        return []
