"""Hands each file to the reader of its format."""

import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

import pyarrow as pa

from mmarp.reading import json_files
from mmarp.reading.delimited import read_delimited
from mmarp.reading.folder import TABLE_SUFFIXES, DataFile
from mmarp.reading.parquet import read_parquet
from mmarp.reading.sheet import Sheet
from mmarp.reading.vocabulary import Vocabulary
from mmarp.reading.workbooks import read_workbook

BINARY_READERS = {".parquet": read_parquet, ".xlsx": read_workbook, ".xls": read_workbook}
FIRST_LINE_CHARACTERS = 1 << 20
# A shorter ending is part of a ticker, as in BRK.B or VOD.L.
FILE_TYPE = re.compile(r"\.([a-z]{3,}|md|py)")


def read_sheets(files: list[DataFile], vocabulary: Vocabulary) -> Iterator[Sheet]:
    """The rows of files that share their options. A sheet is part of a file, or several files."""
    pending: dict[frozenset[str], list[json_files.Block]] = {}
    size = 0
    for file in files:
        with _blaming(file):
            if file.suffix in BINARY_READERS:
                yield from BINARY_READERS[file.suffix](file, vocabulary)
                continue
            first_line = _first_line(file)
            if not first_line:
                continue
            if not _is_json(file, first_line):
                yield from read_delimited(file, vocabulary)
            elif (keys := json_files.record_keys(first_line, file, vocabulary)) is None:
                yield from json_files.read_document(file, vocabulary)
            else:
                for block in json_files.blocks_of(file):
                    pending.setdefault(keys, []).append(block)
                    size += len(block.text)
                    if size >= json_files.PART_CHARACTERS:
                        yield from _flush(pending, vocabulary)
                        size = 0
    yield from _flush(pending, vocabulary)


def _flush(
    pending: dict[frozenset[str], list[json_files.Block]], vocabulary: Vocabulary
) -> Iterator[Sheet]:
    for keys in list(pending):
        yield json_files.read_blocks(pending.pop(keys), vocabulary)


def _is_json(file: DataFile, first_line: str) -> bool:
    if file.suffix in (".csv", ".tsv"):
        return False
    return "json" in file.suffix or first_line.startswith(("{", "["))


def _first_line(file: DataFile) -> str:
    if file.suffix not in TABLE_SUFFIXES and FILE_TYPE.fullmatch(file.suffix):
        raise file.question(
            f"{file.suffix} files cannot be read. Save it as CSV, or leave it out.", "skip: true"
        )
    with file.open_text() as stream:
        while (line := stream.readline(FIRST_LINE_CHARACTERS)).isspace():
            pass
    if "\0" in line:
        raise UnicodeError
    return line.strip()


@contextmanager
def _blaming(file: DataFile) -> Iterator[None]:
    try:
        yield
    except UnicodeError:
        raise file.question(
            f"it is not {file.options.encoding} text. Save it as UTF-8, or name its encoding.",
            "encoding: cp1252",
            "encoding: utf-16",
        ) from None
    except (OSError, EOFError, ValueError, zlib.error, pa.ArrowException) as error:
        cause = f"it cannot be read ({str(error)[:150]}). Export it again, or leave it out."
        raise file.question(cause, "skip: true") from None
