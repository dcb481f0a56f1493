"""Finds the files of a dataset folder and pairs each with its options."""

import gzip
import io
import json
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import BinaryIO, TextIO, cast

from mmarp.errors import MmarpError
from mmarp.reading.options import OPTIONS_FILE, Options, load_rules, options_for

TABLE_SUFFIXES = {".csv", ".tsv", ".txt", ".parquet", ".json", ".jsonl", ".ndjson", ".xlsx", ".xls"}
SYSTEM_FILES = {"thumbs.db", "desktop.ini", "__macosx", "_success"}


@dataclass(frozen=True)
class DataFile:
    path: Path
    name: str
    options: Options

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name.lower().removesuffix(".gz")).suffix

    @property
    def stem(self) -> str:
        """The name without known endings, so that BRK.B stays whole."""
        name = self.path.stem if self.is_gzip else self.path.name
        return name[: -len(self.suffix)] if self.suffix in TABLE_SUFFIXES else name

    @property
    def is_gzip(self) -> bool:
        return self.name.lower().endswith(".gz")

    def open_bytes(self) -> BinaryIO:
        return cast(BinaryIO, gzip.open(self.path) if self.is_gzip else self.path.open("rb"))

    def open_text(self) -> TextIO:
        encoding = self.options.encoding
        return io.TextIOWrapper(self.open_bytes(), "utf-8-sig" if encoding == "utf-8" else encoding)

    def error(self, cause: str, line: int | None = None) -> MmarpError:
        return MmarpError(f"{self.name}{f', line {line}' if line else ''}: {cause}")

    def question(
        self, cause: str, *answers: str, line: int | None = None, pattern: str = ""
    ) -> MmarpError:
        """An error that ends with the lines of sources.yml that would settle it."""
        key = json.dumps(pattern or self.name, ensure_ascii=False)
        which = "a line like this" if len(answers) == 1 else "one of these lines"
        lines = "".join(f"\n  {key}: {{{answer}}}" for answer in answers)
        return self.error(f"{cause} Add {which} to {OPTIONS_FILE}:{lines}", line)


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
            if not (folder / rule.pattern).exists() and not any(map(rule.covers, _walk(folder))):
                raise MmarpError(
                    f"{OPTIONS_FILE}, line {rule.line}: no file matches {rule.pattern!r}. "
                    "Give a path from the dataset folder, such as prices/*.csv, or delete the line."
                )

    def table(self, stem: str) -> DataFile | None:
        """The top-level file of this name, in whichever format it was saved."""
        files = [self._file(path.name) for path in sorted(self.folder.iterdir()) if path.is_file()]
        found = [file for file in files if file.stem.lower() == stem and not _is_skipped(file)]
        if len(found) > 1:
            raise found[0].question(f"{found[1].name} holds the same table.", "skip: true")
        return found[0] if found else None

    def files(self, *folder_names: str) -> list[DataFile]:
        tops = [top for top in sorted(self.folder.iterdir()) if top.name.lower() in folder_names]
        files = [self._file(name) for top in tops for name in _walk(top, f"{top.name}/")]
        return [file for file in files if not _is_skipped(file)]

    def _file(self, name: str) -> DataFile:
        return DataFile(self.folder / name, name, options_for(name, self.rules))


def _is_skipped(file: DataFile) -> bool:
    return file.options.skip == "true"


def _walk(folder: Path | str, prefix: str = "") -> Iterator[str]:
    try:
        entries = {entry.name: entry for entry in os.scandir(folder)}
    except OSError as error:
        raise MmarpError(f"{folder} cannot be read as a folder: {error.strerror}.") from None
    if "raw" in entries:
        # SN2 and StockNet keep a tokenised copy of the same rows beside the raw ones.
        entries.pop("preprocessed", None)
    for name, entry in sorted(entries.items()):
        if name.startswith((".", "~$")) or name.endswith("~") or name.lower() in SYSTEM_FILES:
            continue
        if entry.is_dir():
            yield from _walk(entry.path, f"{prefix}{name}/")
        else:
            yield prefix + name
