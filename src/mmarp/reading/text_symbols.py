"""Says which assets a text is about. It is general news only when nothing ties it to one."""

import re
from functools import cached_property

import pyarrow as pa
import pyarrow.compute as pc

from mmarp.reading.arrays import Column, trimmed, whole
from mmarp.reading.data_file import DataFile
from mmarp.reading.sheet import Sheet
from mmarp.reading.symbols import PLAIN_WORD, clean_symbol, path_parts, split_tags, symbol_in_path
from mmarp.reading.vocabulary import Vocabulary, normalise, quoted

EVERY_ASSET = "*"
NAME_WORD = re.compile(r"(?<![^\W_])([A-Z]{1,6}(?:[.=-][A-Z]{1,2})?|[a-z]{1,5}|\d{4})(?![^\W_])")
IDENTIFIER = re.compile(r".*(ticker|symbol|isin|cusip|permno|company|security).*|rics?|sym|tic")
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
            filed = sheet.where(is_bare).by_file(self._file_symbol)
            if filed.null_count and not columns and "symbol" not in sheet.file.options.columns:
                self._check_other_columns(sheet)
            if filed.null_count < len(filed):
                sources.append("sources.yml" if sheet.file.options.symbol else "the file's path")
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
        symbol = symbol_in_path(file, self.vocabulary)
        for depth, part in enumerate(path_parts(file)):
            for word in NAME_WORD.findall(part):
                is_like_others = _shape(file, depth, part, word) in self._ticker_shapes
                if symbol:
                    is_doubtful = word == part == symbol.lower() and PLAIN_WORD.fullmatch(word)
                elif not word.islower() and (
                    is_like_others or ((self.kind, word) == ("tweet", part) and word.isupper())
                ):
                    return word
                else:
                    is_doubtful = is_like_others or (
                        word.isupper() and (len(word) > 1 or word == part)
                    )
                if is_doubtful:
                    cause = f"{word} in its path could be a ticker, or it could hold general news."
                    answers = f"symbol: {word.upper()}", f'symbol: "{EVERY_ASSET}"'
                    raise file.question(cause, *answers, pattern=file.name.rsplit("/", depth)[0])
        return symbol

    @cached_property
    def _ticker_shapes(self) -> set[str]:
        """Beside finviz_XOM.csv, finviz_UNH.csv is named for a ticker, listed or not."""
        return {
            _shape(file, depth, part, word)
            for file in self.files
            for depth, part in enumerate(path_parts(file))
            for word in NAME_WORD.findall(part)
            if clean_symbol(word, file, self.vocabulary) in self.vocabulary.symbols
            and not (word.islower() and (word != part or PLAIN_WORD.fullmatch(word)))
        }

    def _check_other_columns(self, sheet: Sheet) -> None:
        for name, column in zip(sheet.names, sheet.columns, strict=True):
            if self.vocabulary.field_of(name, sheet.file) or pa.types.is_temporal(column.type):
                continue
            cells = pc.unique(trimmed(column.drop_null()[:SAMPLED_ROWS])).drop_null().to_pylist()
            short = (
                cell
                for cell in cells
                if len(cell) > 2 or cell.isupper()
                if cell.count(" ") < 4 or cell[0] == "["
            )
            tags = (
                tag for cell in short for tag in split_tags(cell[:500], sheet.file, self.vocabulary)
            )
            if (cells and IDENTIFIER.fullmatch(normalise(name))) or any(
                tag in self.vocabulary.symbols for tag in tags
            ):
                cause = f"its column {name!r} could say which asset each text is about."
                answers = f"columns: {{symbol: {quoted(name)}}}", f'symbol: "{EVERY_ASSET}"'
                raise sheet.file.question(cause, *answers)


def _shape(file: DataFile, depth: int, part: str, word: str) -> str:
    kind = "{digits}" if word.isdigit() else "{lower}" if word.islower() else "{upper}"
    folder = file.name.rsplit("/", depth + 1)[0]
    return re.sub(r"\d+", "0", f"{folder}/{part.replace(word, kind, 1)}")
