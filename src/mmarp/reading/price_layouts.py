"""Says which columns of a price file hold which asset: long, wide, or under a row of tickers."""

import re
from dataclasses import dataclass, replace

from mmarp.errors import MmarpError
from mmarp.reading.arrays import Column
from mmarp.reading.sheet import Sheet
from mmarp.reading.symbols import clean_symbol, symbol_in_path
from mmarp.reading.vocabulary import Vocabulary, normalise, quoted

PRICE_FIELDS = ("open", "close", "adjusted_close")
# What pandas calls an index that has no name.
INDEX_NAMES = ("", "unnamed0", "index", "indexlevel0")
# How pandas writes a two-level column name into Parquet and JSON.
NAME_PAIR = re.compile(r"\('(.*)', '(.*)'\)")
STATED = re.compile(r"(?i)[\W\d]*(?:symbol|ticker)[ :]+(\S+)\s*$")


@dataclass(frozen=True)
class Layout:
    sheet: Sheet
    dates: Column
    symbols: Column | None
    series: list[tuple[str, dict[str, Column]]]
    """Each asset's price columns, under the symbol to use where `symbols` gives none."""


def find_layout(sheet: Sheet, vocabulary: Vocabulary) -> Layout:
    sheet, tickers = _take_tickers(sheet, vocabulary)
    positions = vocabulary.match(sheet.names, sheet.file)
    unnamed = [index for index, name in enumerate(sheet.names) if normalise(name) in INDEX_NAMES]
    date_indices = positions.get("date", unnamed[:1])
    if not date_indices:
        raise sheet.lacks(
            [name for name in ("date", "close") if name not in positions], ["date", "close"]
        )
    dates = sheet.only(date_indices)
    others = [index for index in range(len(sheet.names)) if index not in date_indices + unnamed]
    if "close" not in positions:
        if "symbol" in positions:
            raise sheet.lacks(["close"], ["date", "close"])
        return Layout(sheet, dates, None, _wide_series(sheet, others, vocabulary))
    series = []
    for ticker in dict.fromkeys(tickers[index] for index in positions["close"]):
        own = {
            name: [i for i in positions.get(name, []) if tickers[i] == ticker]
            for name in PRICE_FIELDS
        }
        prices = {name: sheet.only(indices) for name, indices in own.items() if indices}
        symbol = ticker if ticker or "symbol" in positions else _file_symbol(sheet, vocabulary)
        series.append((clean_symbol(symbol, sheet.file), prices))
    symbols = sheet.only(positions["symbol"]) if "symbol" in positions else None
    return Layout(sheet, dates, symbols, series)


def _take_tickers(sheet: Sheet, vocabulary: Vocabulary) -> tuple[Sheet, list[str]]:
    """Folds yfinance's extra header rows into one name and one ticker per column."""
    pairs = [NAME_PAIR.fullmatch(name) for name in sheet.names]
    names, tickers = list(sheet.names), [""] * len(sheet.names)
    for index, pair in enumerate(pairs):
        if pair:
            names[index], tickers[index] = sorted(
                pair.groups(), key=lambda part: not vocabulary.knows(part, sheet.file)
            )
    if sheet.titles and _is_ticker_row(sheet.titles[-1], names, vocabulary):
        names[0], tickers = "", sheet.titles[-1][: len(names)]
    elif len(sheet) and _is_ticker_row(sheet.row(0), names, vocabulary):
        names[0], tickers, sheet = "", sheet.row(0), sheet.after(1)
    if len(sheet) and not names[0]:
        label, *rest = sheet.row(0)
        if normalise(label) in vocabulary.aliases["date"] and not any(rest):
            sheet = sheet.after(1)
    return replace(sheet, names=names), tickers


def _is_ticker_row(row: list[str], names: list[str], vocabulary: Vocabulary) -> bool:
    tickers = [cell for cell in row[1:] if cell]
    return (
        len(row) >= len(names)
        and normalise(row[0]) in ("", "ticker", "symbol", "symbols")
        and len(tickers) >= max(1, len(names) - 2)
        and all(
            vocabulary.is_symbol(cell) or re.fullmatch(r"\S*[A-Za-z]\S*", cell) for cell in tickers
        )
        and any(normalise(name) in vocabulary.aliases["close"] for name in names[1:])
    )


def _file_symbol(sheet: Sheet, vocabulary: Vocabulary) -> str:
    file = sheet.file
    stated = [found[1] for title in sheet.titles if (found := STATED.match(" ".join(title)))]
    return (
        next(iter(stated), "")
        or file.options.symbol
        or symbol_in_path(file, vocabulary.symbols)
        or _bare_name(sheet)
    )


def _bare_name(sheet: Sheet) -> str:
    """A file named like a ticker is that of an unlisted asset. Any other name is a riddle."""
    if not re.fullmatch(r"[A-Z\d.=^&-]{1,12}|[a-z]{1,5}", sheet.file.stem):
        cause = "neither a column nor its name says which symbol of assets.csv it holds."
        raise sheet.file.question(cause, "symbol: SYMBOL", "skip: true")
    return sheet.file.stem


def _wide_series(
    sheet: Sheet, indices: list[int], vocabulary: Vocabulary
) -> list[tuple[str, dict[str, Column]]]:
    symbols = [clean_symbol(sheet.names[index], sheet.file) for index in indices]
    if not any(map(vocabulary.is_symbol, symbols)):
        if len(indices) != 1 or not sheet.file.options.symbol:
            raise _no_close([sheet.names[index] for index in indices], sheet)
        symbols = [clean_symbol(sheet.file.options.symbol, sheet.file)]
    return [
        (symbol, {"close": sheet.columns[index]})
        for symbol, index in zip(symbols, indices, strict=True)
    ]


def _no_close(names: list[str], sheet: Sheet) -> MmarpError:
    if not names:
        return sheet.lacks(["close"], ["date", "close"])
    closes = [name for name in names if "close" in name.lower()]
    if closes:
        answers = [f"columns: {{close: {quoted(name)}}}" for name in closes]
    else:
        answers = [f"rename: {{{quoted(names[0])}: SYMBOL}}", "columns: {close: COLUMN}"]
    cause = f"no column is a close or a symbol of assets.csv, among: {', '.join(names[:12])}."
    return sheet.file.question(cause, *answers)
