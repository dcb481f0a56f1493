"""Says which assets a text is about. It is general news only when nothing ties it to one."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from mmarp.reading.arrays import Column, matches, trimmed, whole
from mmarp.reading.data_file import DataFile
from mmarp.reading.sheet import Sheet
from mmarp.reading.symbols import (
    NESTED_TAG,
    PLAIN_WORD,
    path_parts,
    split_tags,
    symbol_in_path,
    symbol_in_titles,
)
from mmarp.reading.vocabulary import Vocabulary, normalise, quoted

EVERY_ASSET = "*"
NAME_WORD = re.compile(
    r"(?<![^\W_])((?:[A-Z]{1,6}|\d{4,6})(?:[.=-][A-Z]{1,2})?|[a-z]{1,5})(?![^\W_])"
)
PUBLISHER = re.compile("ap|bbc|cnbc|cnn|ecb|eu|fed|fomc|ft|gdelt|macro|news|nyt|rss|sec|uk|us|wsj")
IDENTIFIER = re.compile(r".*(ticker|symbol|isin|cusip|permno|company|security).*|rics?|sym|tic")
# A list, words in capitals, or a few words that are not as short as the language "it".
MAY_HOLD_TAGS = r"^(\[.*|[^a-z]{1,200}|\S{3,40}( \S{1,40}){0,3})$"
SAMPLED_ROWS = 5_000


class Tagger:
    def __init__(self, kind: str, files: list[DataFile], vocabulary: Vocabulary) -> None:
        self.kind, self.files, self.vocabulary = kind, files, vocabulary

    def tags(self, sheet: Sheet, columns: dict[str, Column]) -> tuple[pa.Array, str]:
        """A list of symbols for each row, holding null for general news, and their source."""
        cells = pc.coalesce(*map(trimmed, columns.values()), pa.nulls(len(sheet), pa.string()))
        lists = self._split(cells, sheet.file)
        is_bare = pc.equal(pc.list_value_length(lists), 0)
        sources = [f"the column {name}" for name in columns]
        if is_bare.true_count:
            title = symbol_in_titles(sheet.titles)
            filed = sheet.where(is_bare).by_file(lambda file: title or self._file_symbol(file))
            if filed.null_count and not columns and "symbol" not in sheet.file.options.columns:
                self._check_other_columns(sheet)
            if filed.null_count < len(filed):
                chosen = "sources.yml" if sheet.file.options.symbol else "the file's path"
                sources.append("the title" if title else chosen)
            sources += ["none (general news)"] * bool(filed.null_count)
            cells = pc.replace_with_mask(whole(cells), is_bare, whole(filed.fill_null(EVERY_ASSET)))
            lists = self._split(cells, sheet.file)
        return lists, ", else ".join(sources)

    def _split(self, cells: Column, file: DataFile) -> pa.Array:
        encoded = whole(cells).fill_null("").dictionary_encode()
        lists = [
            [None if tag == EVERY_ASSET else tag for tag in split_tags(cell, file, self.vocabulary)]
            for cell in encoded.dictionary.to_pylist()
        ]
        return pa.array(lists, pa.list_(pa.string())).take(encoded.indices)

    def _file_symbol(self, file: DataFile) -> str | None:
        if file.options.symbol:
            return file.options.symbol
        words = list(_path_words(file))
        if symbol := symbol_in_path(file, self.vocabulary):
            doubts = [one for one in words if one.is_plain and one.text.upper() == symbol]
        else:
            words = [word for word in words if not PUBLISHER.fullmatch(word.text.lower())]
            for word in words:
                if not word.text.islower() and (word.is_ticker or word.shape in self._shapes):
                    return word.text
            doubts = [one for one in words if one.shape in self._shapes or one.text.isupper()]
        for word in doubts:
            cause = f"{word.text} in its path could be a ticker, or it could hold general news."
            answers = f"symbol: {word.text.upper()}", f'symbol: "{EVERY_ASSET}"'
            raise file.question(cause, *answers, pattern=word.path)
        return symbol

    @cached_property
    def _shapes(self) -> set[str]:
        """Beside finviz_XOM.csv, finviz_UNH.csv is named for a ticker, listed or not."""
        words = (word for file in self.files for word in _path_words(file) if not word.is_plain)
        listed = self.vocabulary.symbols.keys() | self.vocabulary.symbols_by_name
        return {word.shape for word in words if word.text.upper() in listed}

    def _check_other_columns(self, sheet: Sheet) -> None:
        for name, column in zip(sheet.names, sheet.columns, strict=True):
            if self.vocabulary.field_of(name, sheet.file) or column.null_count == len(column):
                continue
            cells = pc.unique(trimmed(column.drop_null()[:SAMPLED_ROWS]))
            short = cells.filter(matches(cells, MAY_HOLD_TAGS)).to_pylist()
            tags = {tag for cell in short for tag in split_tags(cell, sheet.file, self.vocabulary)}
            is_tagged = tags & self.vocabulary.symbols.keys() or any(map(NESTED_TAG.search, short))
            if IDENTIFIER.fullmatch(normalise(name)) or is_tagged:
                cause = f"its column {name!r} could say which asset each text is about."
                answers = f"columns: {{symbol: {quoted(name)}}}", f'symbol: "{EVERY_ASSET}"'
                raise sheet.file.question(cause, *answers)


class _PathWord(NamedTuple):
    text: str
    is_ticker: bool
    """A whole name in capitals."""
    path: str
    """Up to the file or folder that it names."""
    shape: str
    """That path, without the word itself and without numbers."""

    @property
    def is_plain(self) -> bool:
        return bool(PLAIN_WORD.fullmatch(self.text))


def _path_words(file: DataFile) -> Iterator[_PathWord]:
    """The words that could be tickers. In lower case or as one letter, only a whole name can."""
    for depth, part in enumerate(path_parts(file)):
        path = file.name.rsplit("/", depth)[0]
        for word in NAME_WORD.findall(part):
            kind = "{digits}" if word.isdigit() else "{lower}" if word.islower() else "{upper}"
            shape = f"{path.rpartition('/')[0]}/{part.replace(word, kind, 1)}"
            if word == part or (len(word) > 1 and not word.islower()):
                yield _PathWord(
                    word, word == part and word.isupper(), path, re.sub(r"\d+", "0", shape)
                )
