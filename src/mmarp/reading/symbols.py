"""Finds symbols in cells, in JSON's keys and in the names of files."""

import re
import unicodedata

import pyarrow as pa
import pyarrow.compute as pc

from mmarp.reading.arrays import Column, trimmed
from mmarp.reading.data_file import DataFile
from mmarp.reading.vocabulary import Vocabulary

TICKER = re.compile(r"\^?[A-Z\d]{1,6}([.=&-][A-Z]{1,3})?")
TAG_SEPARATOR = re.compile(r"""[,;|\[\]{}"']""")
NESTED_TAG = re.compile(r"""(?i)["'](?:ticker|symbol)["']: ?["']([^"']+)""")
QUOTED_CAPITALS = re.compile(r"""["']([A-Z][A-Z.-]{0,7})["']""")
# NASDAQ:AAPL, AAPL.US, AAPL.O and AAPL US Equity.
DECORATION = re.compile(r"^[A-Z]+:|\.(US|O|OQ|N)$|( [A-Z]{2})? (EQUITY|COMDTY|CURNCY|INDEX)$")
STATED = re.compile(r"(?i)[\W\d]*(?:symbol|ticker|security)[ :]+(\S+(?: .* Equity)?)\s*$")
KIND_OF_FILE = re.compile(r"(?i)[ _-](news|tweets|headlines|articles|posts)$|^(news|tweets)[ _-]")
NO_SYMBOL = {"", "N/A", "#N/A", "NULL", "NONE", "NAN", "-"}
# Tickers that, in lower case, are as likely to name a collection.
PLAIN_WORD = re.compile(
    "a|all|any|api|big|data|day|en|fast|feed|fx|good|info|it|key|list|live|main|meta|misc|net|new"
    "|news|next|now|old|on|out|post|raw|real|rss|run|tech|test|top|two|us|user|web|wire|world"
)


def clean_symbol(text: str, file: DataFile, vocabulary: Vocabulary) -> str:
    symbol = unicodedata.normalize("NFKC", text).strip().removeprefix("$").upper()
    renames = {old.upper(): new.upper() for old, new in file.options.rename.items()}
    symbol = renames.get(symbol, symbol)
    bare = DECORATION.sub("", symbol)
    forms = (symbol, bare, bare.replace(".", "-"), vocabulary.symbols_by_name.get(symbol))
    return next((form for form in forms if form and form in vocabulary.symbols), symbol)


def clean_symbols(column: Column, file: DataFile, vocabulary: Vocabulary) -> Column:
    cells = trimmed(column)
    distinct = pc.unique(cells)
    cleaned = [cell and clean_symbol(cell, file, vocabulary) for cell in distinct.to_pylist()]
    return pa.array(cleaned, pa.string()).take(pc.index_in(cells, distinct))


def split_tags(cell: str, file: DataFile, vocabulary: Vocabulary) -> list[str]:
    """The symbols in `AAPL`, `$aapl $msft`, `AAPL;MSFT` or a JSON list of names or objects."""
    if (whole := clean_symbol(cell, file, vocabulary)) in vocabulary.symbols:
        return [whole]
    tags, parts = [], TAG_SEPARATOR.split(cell)
    if re.search("[\"']:", cell):
        parts = NESTED_TAG.findall(cell) or QUOTED_CAPITALS.findall(cell)
    for part in parts:
        is_one = clean_symbol(part, file, vocabulary) in vocabulary.symbols or not part.isupper()
        words = [part] if is_one and "$" not in part and not part.islower() else part.split()
        tags += [clean_symbol(word, file, vocabulary) for word in words]
    return [tag for tag in dict.fromkeys(tags) if tag in vocabulary.symbols or tag not in NO_SYMBOL]


def symbols_among_keys(keys: list[str], file: DataFile, vocabulary: Vocabulary) -> set[str]:
    """One listed symbol shows that keys like it are symbols, and so do capitals alone."""
    listed = {key for key in keys if clean_symbol(key, file, vocabulary) in vocabulary.symbols}
    if all(map(PLAIN_WORD.fullmatch, listed)) and not all(map(str.isupper, keys)):
        return set()
    return listed | {
        key for key in keys if TICKER.fullmatch(key.upper()) and (listed or not key.isdigit())
    }


def symbol_in_titles(titles: list[list[str]]) -> str:
    """The one that is stated nearest to the header."""
    stated = filter(None, (STATED.match(" ".join(title)) for title in reversed(titles)))
    return next((found[1] for found in stated), "")


def path_parts(file: DataFile) -> list[str]:
    """The file's name, then the folders above it, short of the dataset's own."""
    if file.is_table:
        return []
    folders = (part.removesuffix(".zip") for part in reversed(file.name.split("/")[1:-1]))
    return [KIND_OF_FILE.sub("", part) for part in (file.stem, *folders)]


def symbol_in_path(file: DataFile, vocabulary: Vocabulary) -> str | None:
    """The one asset that the file's name, or else a folder above it, stands for."""
    for key, _, value in (part.partition("=") for part in path_parts(file)):
        if value and vocabulary.field_of(key, file) == "symbol":
            return clean_symbol(value, file, vocabulary)
    # AAPL/data.csv is Apple's, even where DATA is a ticker.
    for part in sorted(path_parts(file), key=lambda part: bool(PLAIN_WORD.fullmatch(part))):
        if (whole := clean_symbol(part, file, vocabulary)) in vocabulary.symbols:
            return whole
        searched = part.upper() if vocabulary.kind == "prices" else part
        found = [one for one in vocabulary.symbols if one in searched and _holds(part, one)]
        # BRK-A.csv holds the words BRK-A and A.
        found = [one for one in found if not any(one != other and one in other for other in found)]
        if len(found) == 1:
            return found[0]
    return None


def _holds(name: str, symbol: str) -> bool:
    # In lower case, a short symbol is more likely an English word: a, on, all.
    text = name.upper() if len(symbol) > 3 and not PLAIN_WORD.fullmatch(symbol.lower()) else name
    # BRK-A and SAN.MC are symbols of their own, and not A and SAN.
    start, end = r"(?<![^\W_])(?<![A-Z][.-](?=[A-Z]{1,2}\b))", r"(?![^\W_]|[.-][A-Z]{1,2}\b)"
    return re.search(start + re.escape(symbol) + end, text) is not None
