"""Finds symbols in cells and in the names of files."""

import re
import unicodedata
from collections.abc import Collection

import pyarrow as pa
import pyarrow.compute as pc

from mmarp.reading.arrays import Column, trimmed
from mmarp.reading.folder import DataFile

NESTED_TAG = re.compile(r'"(?:TICKER|SYMBOL)": ?"([^"]+)"')
NO_SYMBOL = {"", "N/A", "#N/A", "NULL", "NONE", "NAN", "-", "*"}


def clean_symbol(symbol: str, file: DataFile) -> str:
    renames = {old.upper(): new.upper() for old, new in file.options.rename.items()}
    symbol = unicodedata.normalize("NFKC", symbol).strip().removeprefix("$").upper()
    return renames.get(symbol, symbol)


def clean_symbols(column: Column, file: DataFile) -> Column:
    cells = trimmed(column)
    distinct = pc.unique(cells)
    cleaned = [cell and clean_symbol(cell, file) for cell in distinct.to_pylist()]
    return pa.array(cleaned, pa.string()).take(pc.index_in(cells, distinct))


def split_tags(cell: str, file: DataFile, known: Collection[str]) -> list[str]:
    """The symbols in `AAPL`, `$aapl $msft`, `AAPL;MSFT` or a JSON list of names or objects."""
    tags = []
    for part in NESTED_TAG.findall(cell.upper()) or re.split(r"""[,;|\[\]"']""", cell.upper()):
        whole = clean_symbol(part, file)
        if whole not in known and whole.rpartition(":")[2] in known:
            # NASDAQ:AAPL
            whole = whole.rpartition(":")[2]
        tags += [whole] if whole in known else [clean_symbol(word, file) for word in part.split()]
    return [tag for tag in dict.fromkeys(tags) if tag in known or tag not in NO_SYMBOL]


def symbol_in_path(
    file: DataFile, known: Collection[str], capitals_only: bool = False
) -> str | None:
    """The one asset that the file's name, or else a folder above it, stands for."""
    for part in [file.stem, *reversed(file.name.split("/")[1:-1])]:
        whole = clean_symbol(part.rpartition("symbol=")[2], file)
        if whole in known:
            return whole
        searched = part if capitals_only else part.upper()
        found = [symbol for symbol in known if symbol in searched and _holds(part, symbol)]
        # BRK-A.csv holds the words BRK-A and A.
        found = [one for one in found if not any(one != other and one in other for other in found)]
        if len(found) == 1:
            return found[0]
    return None


def _holds(name: str, symbol: str) -> bool:
    # In lower case, a short symbol is more likely an English word: a, on, all.
    text = name.upper() if len(symbol) > 3 else name
    # BRK-A and SAN.MC are symbols of their own, and not A and SAN.
    start, end = r"(?<![^\W_])(?<![A-Z][.-](?=[A-Z]{1,2}\b))", r"(?![^\W_]|[.-][A-Z]{1,2}\b)"
    return re.search(start + re.escape(symbol) + end, text) is not None
