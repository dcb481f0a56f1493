"""One file of a dataset: how it opens, how large it may be, and how errors point at it."""

import bz2
import glob
import gzip
import io
import json
import lzma
import re
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import Any, BinaryIO, TextIO

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyRelation

from mmarp.errors import MmarpError
from mmarp.reading.options import OPTIONS_FILE, Options

DATABASE_SUFFIXES = {".duckdb", ".ddb"}
TABLE_SUFFIXES = {".csv", ".tsv", ".txt", ".parquet", ".json", ".jsonl", ".ndjson", ".xlsx", ".xls"}
TABLE_SUFFIXES |= DATABASE_SUFFIXES
UNPACKERS: dict[str, Callable[[Any], Any]] = {".gz": gzip.open, ".xz": lzma.open, ".bz2": bz2.open}
MB = 1 << 20
LONGEST_ROW = 16 * MB
NUMBERING = re.compile(r"\d\d[A-Za-z]{3}\d+|\d[\d_.T-]{4,}\d|(?<=[A-Za-z_-])\d+|^\d{1,3}\b")
open_zip = lru_cache(1)(lambda path, _changed_at: zipfile.ZipFile(path))


@dataclass(frozen=True)
class DataFile:
    path: Path
    name: str
    options: Options
    member: str = ""
    """Its name inside the zip archive at `path`."""
    text: str | None = None
    """Its content, once that is in memory."""
    starts: dict[str, int] = field(default_factory=dict)
    """Where `text` joins several files: for each, the number of lines before its own."""
    is_table: bool = False
    """A table's name is no path: it has no ending, and tells no symbol."""
    rows: DuckDBPyRelation | None = None
    """The table, unless it is in the DuckDB file at `path`."""
    advice: str = f"Add {{}} to {OPTIONS_FILE}"

    @cached_property
    def packing(self) -> str:
        endings = () if self.is_table else UNPACKERS
        return next((ending for ending in endings if self.name.lower().endswith(ending)), "")

    @cached_property
    def suffix(self) -> str:
        return PurePosixPath(self.name.lower().removesuffix(self.packing)).suffix

    @property
    def stem(self) -> str:
        """The name without known endings, so that BRK.B stays whole, or without its schema."""
        if self.is_table:
            return re.split("[./]", self.name)[-1].strip('"')
        endings = self.suffix * (self.suffix in TABLE_SUFFIXES) + self.packing
        return self.name.rpartition("/")[2][: -len(endings) or None]

    def open_bytes(self) -> BinaryIO:
        source: Any = self.path
        if self.member:
            source = open_zip(self.path, self.path.stat().st_mtime_ns).open(self.member)
        if self.packing:
            return UNPACKERS[self.packing](source)
        return source if self.member else source.open("rb")

    def open_text(self) -> TextIO:
        if self.text is not None:
            return io.StringIO(self.text)
        encoding = self.options.encoding
        return io.TextIOWrapper(self.open_bytes(), "utf-8-sig" if encoding == "utf-8" else encoding)

    def blocks(self, size: int = MB) -> Iterator[str]:
        """Whole lines, about `size` characters at a time."""
        with self.open_text() as stream:
            total = 0
            while block := stream.read(size):
                if len(rest := stream.readline(LONGEST_ROW)) == LONGEST_ROW:
                    raise self.past_limit(f"a line is longer than {LONGEST_ROW // MB} MB")
                self.check_size(total := total + len(block) + len(rest))
                yield block + rest

    def check_size(self, unpacked: int) -> None:
        if unpacked > 32 * MB and unpacked > 100 * self.path.stat().st_size:
            raise self.past_limit("it unpacks to more than 32 MB and 100 times its size")

    def origin(self, lines: np.ndarray) -> pa.Table:
        """The source_file and source_line of these lines."""
        starts = self.starts or {self.name: 0}
        before = np.array(list(starts.values()))
        owners = np.searchsorted(before, lines) - 1
        return pa.table(
            {"source_file": pa.array(starts).take(owners), "source_line": lines - before[owners]}
        )

    def error(self, cause: str, line: int | None = None) -> MmarpError:
        return MmarpError(f"{self.name}{f', line {line}' if line else ''}: {cause}")

    def past_limit(self, excess: str) -> MmarpError:
        return self.question(
            f"{excess}, which is the limit. Mend it, or leave it out.", "skip: true"
        )

    def question(
        self, cause: str, *answers: str, line: int | None = None, pattern: str = ""
    ) -> MmarpError:
        """An error that ends with the lines of sources.yml that would settle it."""
        key = json.dumps(pattern or self._series(answers), ensure_ascii=False)
        which = "a line like this" if len(answers) == 1 else "one of these lines"
        lines = "".join(f"\n  {key}: {{{answer}}}" for answer in answers)
        return self.error(f"{cause} {self.advice.format(which)}:{lines}", line)

    def _series(self, answers: tuple[str, ...]) -> str:
        """One answer serves the files that differ only by a date or a page's number."""
        if self.is_table:
            return self.name
        folder, slash, name = self.name.rpartition("/")
        pattern = NUMBERING.sub("*", glob.escape(name))
        is_about_form = not any(answer.startswith(("skip", "symbol")) for answer in answers)
        is_series = not self.member and len(list(islice(self.path.parent.glob(pattern), 2))) > 1
        return folder + slash + pattern if is_about_form and is_series else self.name
