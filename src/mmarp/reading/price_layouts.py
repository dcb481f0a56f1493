"""Says which columns of a price file hold which asset: long, wide, or under a row of tickers."""

import re
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import pyarrow.compute as pc

from mmarp.reading.arrays import Column, constant, trimmed
from mmarp.reading.data_file import DataFile
from mmarp.reading.grids import without_blank_rows
from mmarp.reading.sheet import Sheet
from mmarp.reading.symbols import clean_symbol, clean_symbols, symbol_in_path, symbol_in_titles
from mmarp.reading.vocabulary import Vocabulary, normalise, quoted

# What pandas calls an index that has no name.
INDEX_NAMES = ("", "unnamed0", "index", "indexlevel0")
# How pandas writes a two-level column name into Parquet and JSON.
NAME_PAIR = re.compile(r"\('(.*)', '(.*)'\)")
DATE_NAME = re.compile(r"(?i)(\b|_)dates?\d*\b")


class Series(NamedTuple):
    symbols: Column
    symbol_source: str
    places: dict[str, int]
    """The column of each field."""


class Layout(NamedTuple):
    sheet: Sheet
    date_place: int
    series: list[Series]


def find_layouts(sheet: Sheet, vocabulary: Vocabulary) -> list[Layout]:
    """Tables of one form that stand side by side each have their own dates."""
    # pandas numbers a repeated name.
    names = [re.sub(r"\.\d+$", "", name) for name in sheet.names]
    closes = {name: name for name in names if vocabulary.field_of(name, sheet.file) == "close"}
    prices = ["wide" if _is_listed(name, sheet, vocabulary) else closes.get(name) for name in names]
    starts = [index for index, name in enumerate(names) if DATE_NAME.search(name)]
    spans = [slice(*ends) for ends in pairwise([*starts, len(names)])]
    forms = {frozenset(filter(None, prices[span])) for span in spans}
    if len(spans) < 2 or len(forms) > 1 or not all(forms):
        return [_layout(*_take_tickers(sheet, vocabulary), vocabulary)]
    layouts = []
    for span in spans:
        above = [cell for title in sheet.titles for cell in title[span] if cell]
        ticker = max(above, key=lambda cell: _is_listed(cell, sheet, vocabulary), default="")
        if not ticker and "wide" not in prices:
            raise sheet.file.error("its tables stand side by side. Save each in a file of its own.")
        part = replace(sheet, names=["date", *names[span][1:]], columns=sheet.columns[span])
        layouts.append(_layout(without_blank_rows(part), [ticker] * len(names), vocabulary))
    return layouts


def _layout(sheet: Sheet, tickers: list[str], vocabulary: Vocabulary) -> Layout:
    best = {field: some[0] for field, some in vocabulary.match(sheet.names, sheet.file).items()}
    unnamed = [index for index, name in enumerate(sheet.names) if normalise(name) in INDEX_NAMES]
    dates, symbols = best.pop("date", unnamed[:1]), best.pop("symbol", [])
    others = [index for index in range(len(sheet.names)) if index not in dates + unnamed]
    sheet.require({"date": dates, "close": "close" in best or (dates and others and not symbols)})
    if "close" not in best:
        return Layout(sheet, sheet.only(dates), _wide_series(sheet, others, vocabulary))
    series = []
    for ticker in dict.fromkeys(tickers[index] for index in best["close"]):
        own = {field: [i for i in some if tickers[i] == ticker] for field, some in best.items()}
        places = {field: sheet.only(some) for field, some in own.items() if some}
        series.append(Series(*_symbols(sheet, symbols, ticker, vocabulary), places))
    return Layout(sheet, sheet.only(dates), series)


def _symbols(
    sheet: Sheet, places: list[int], ticker: str, vocabulary: Vocabulary
) -> tuple[Column, str]:
    file = sheet.file
    if places:
        cells = pc.coalesce(
            trimmed(sheet.columns[sheet.only(places)]), constant(ticker, len(sheet))
        )
        return clean_symbols(cells, file, vocabulary), f"the column {sheet.names[places[0]]}"
    title = ticker or symbol_in_titles(sheet.titles)
    if chosen := title or file.options.symbol:
        symbols = constant(clean_symbol(chosen, file, vocabulary), len(sheet))
        return symbols, "the header" if title else "sources.yml"
    return sheet.by_file(lambda each: _file_symbol(each, vocabulary)), "the file's path"


def _take_tickers(sheet: Sheet, vocabulary: Vocabulary) -> tuple[Sheet, list[str]]:
    """Folds yfinance's extra header rows into one name and one ticker per column."""
    names, tickers = list(sheet.names), [""] * len(sheet.names)
    for index, pair in enumerate(map(NAME_PAIR.fullmatch, sheet.names)):
        if pair:
            names[index], tickers[index] = sorted(
                pair.groups(), key=lambda part: not vocabulary.field_of(part, sheet.file)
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
            vocabulary.heads_prices(cell) or re.fullmatch(r"\S*[A-Za-z]\S*|.* Equity", cell)
            for cell in tickers
        )
        and any(normalise(name) in vocabulary.aliases["close"] for name in names[1:])
    )


def _is_listed(name: str, sheet: Sheet, vocabulary: Vocabulary) -> bool:
    return clean_symbol(name, sheet.file, vocabulary) in vocabulary.symbols


def _file_symbol(file: DataFile, vocabulary: Vocabulary) -> str:
    """A file named like a ticker is that of an unlisted asset. Any other name is a riddle."""
    symbol = symbol_in_path(file, vocabulary)
    if file.is_table:
        raise file.question("no column says which asset it holds.", "symbol: SYMBOL")
    if not symbol and not re.fullmatch(r"[A-Z\d.=^&-]{1,12}|[a-z]{1,5}", file.stem):
        cause = "neither a column nor its name says which symbol of assets.csv it holds."
        raise file.question(cause, "symbol: SYMBOL", "skip: true")
    return symbol or clean_symbol(file.stem, file, vocabulary)


def _wide_series(sheet: Sheet, indices: list[int], vocabulary: Vocabulary) -> list[Series]:
    names, file = [sheet.names[index] for index in indices], sheet.file
    if any(_is_listed(name, sheet, vocabulary) for name in names):
        return [
            Series(*_symbols(sheet, [], name, vocabulary), {"close": index})
            for name, index in zip(names, indices, strict=True)
        ]
    if len(names) == 1 and file.options.symbol:
        return [Series(*_symbols(sheet, [], "", vocabulary), {"close": indices[0]})]
    answers = [f"columns: {{close: {quoted(name)}}}" for name in names if "close" in name.lower()]
    fallback = f"rename: {{{quoted(names[0])}: SYMBOL}}", "columns: {close: COLUMN}"
    cause = f"no column is a close or a symbol of assets.csv, among: {', '.join(names[:12])}."
    raise file.question(cause, *answers or fallback)
