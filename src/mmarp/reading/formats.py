"""Hands each file to the reader of its format."""

import csv
import lzma
import re
import zipfile
import zlib
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from itertools import accumulate, groupby

import duckdb
import pyarrow as pa

from mmarp.reading.data_file import DATABASE_SUFFIXES, LONGEST_ROW, MB, TABLE_SUFFIXES, DataFile
from mmarp.reading.databases import read_database
from mmarp.reading.delimited import joinable_header, read_delimited
from mmarp.reading.json_lines import as_json_lines, first_keys, read_json_lines
from mmarp.reading.parquet import read_parquet
from mmarp.reading.sheet import Sheet
from mmarp.reading.tables import read_relation
from mmarp.reading.vocabulary import Vocabulary
from mmarp.reading.workbooks import read_workbook

BINARY_READERS = {".parquet": read_parquet, ".xlsx": read_workbook, ".xls": read_workbook}
BINARY_READERS |= dict.fromkeys(DATABASE_SUFFIXES, read_database)
JOINED_CHARACTERS = 16 * MB
# A shorter ending is part of a ticker, as in BRK.B or VOD.L.
FILE_TYPE = re.compile(r"\.([a-z]{3,}|md|py|7z)")
DAMAGE = (
    OSError,
    EOFError,
    ValueError,
    TypeError,
    KeyError,
    RuntimeError,
    MemoryError,
    csv.Error,
    zlib.error,
    lzma.LZMAError,
    zipfile.BadZipFile,
    pa.ArrowException,
    duckdb.Error,
)


def read_sheets(files: list[DataFile], vocabulary: Vocabulary) -> closing[Generator[Sheet]]:
    """Closed on an error too, as a table that is half read would block its connection."""
    return closing(_sheets(files, vocabulary))


def _sheets(files: list[DataFile], vocabulary: Vocabulary) -> Generator[Sheet]:
    """A sheet is part of a file, or several small files, since each sheet has a fixed cost."""
    pieces = (piece for file in files for piece in _pieces(file, vocabulary))
    for (read, *_), alike in groupby(pieces, lambda piece: piece[0]):
        for file in _joined(file for _, file in alike):
            with _blaming(file), closing(read(file, vocabulary)) as sheets:
                yield from map(Sheet.filtered, sheets)


def _pieces(file: DataFile, vocabulary: Vocabulary) -> Iterator[tuple[tuple, DataFile]]:
    """Each with its reader, followed by whatever two pieces must share to be read as one."""
    if file.is_table:
        read = read_database if file.rows is None else partial(read_relation, file.rows)
        yield (read, file.name), file
        return
    if file.suffix not in TABLE_SUFFIXES and FILE_TYPE.fullmatch(file.suffix):
        cause = f"{file.suffix} files cannot be read. Unpack it, save it as CSV, or leave it out."
        raise file.question(cause, "skip: true")
    if not file.path.is_file():
        raise file.question("it is a broken link, or no plain file.", "skip: true")
    if file.suffix in BINARY_READERS:
        yield (BINARY_READERS[file.suffix], file.name), file
        return
    with _blaming(file):
        with file.open_text() as stream:
            head = stream.read(MB)
        if "\0" in head.lstrip()[:20]:
            raise UnicodeError
        file = replace(file, text=head) if len(head) < MB else file
        if file.text is not None and not head.strip():
            return
        if file.suffix not in (".csv", ".tsv") and head.lstrip().startswith(("{", "[")):
            for piece in as_json_lines(file, head, vocabulary):
                yield (read_json_lines, first_keys(piece, vocabulary), file.options), piece
        else:
            header = file.text and joinable_header(file, vocabulary)
            yield (read_delimited, header or file.name, file.options), file


def _joined(files: Iterator[DataFile]) -> Iterator[DataFile]:
    batch: list[DataFile] = []
    size = 0
    for file in files:
        if batch and (size >= JOINED_CHARACTERS or file.starts):
            yield _as_one(batch)
            batch, size = [], 0
        batch.append(file)
        size += len(file.text or "")
    yield _as_one(batch)


def _as_one(files: list[DataFile]) -> DataFile:
    first, *others = files
    if not others:
        return first
    texts = [(file.text or "").removesuffix("\n") + "\n" for file in files]
    starts = accumulate((text.count("\n") for text in texts), initial=0)
    names = (file.name for file in files)
    return replace(
        first, text="".join(texts), starts=dict(zip(names, starts, strict=False)) | first.starts
    )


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
    except DAMAGE as error:
        if "straddl" in str(error):
            raise file.past_limit(f"a row is longer than {LONGEST_ROW // MB} MB") from None
        fault = str(error)[:150] or type(error).__name__
        remedy = "Mend its SQL" if file.is_table else "Export it again"
        cause = f"it cannot be read ({fault}). {remedy}, or leave it out."
        raise file.question(cause, "skip: true") from None
