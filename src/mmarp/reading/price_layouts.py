"""Says which columns of a price file hold which asset: long, wide, or under a row of tickers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import pyarrow.compute as pc

from mmarp.errors import MmarpError
from mmarp.reading.arrays import Column, constant
from mmarp.reading.data_file import DataFile
from mmarp.reading.grids import without_blank_rows
from mmarp.reading.sheet import Sheet
from mmarp.reading.symbols import clean_symbol, clean_symbols, symbol_in_path
from mmarp.reading.vocabulary import Vocabulary, normalise, quoted

# What pandas calls an index that has no name.
INDEX_NAMES = ("", "unnamed0", "index", "indexlevel0")
# How pandas writes a two-level column name into Parquet and JSON.
NAME_PAIR = re.compile(r"\('(.*)', '(.*)'\)")
STATED = re.compile(r"(?i)[\W\d]*(?:symbol|ticker)[ :]+(\S+)\s*$")


@dataclass(frozen=True)
class Layout:
    sheet: Sheet
    date_column: int
    series: list[tuple[Column, dict[str, int]]]
    """The symbol of each row, and the position of each field."""
    symbol_source: str


def find_layouts(sheet: Sheet, vocabulary: Vocabulary) -> Iterator[Layout]:
    """Tables that stand side by side each have their own dates."""
    names = [re.sub(r"\.\d+$", "", name) for name in sheet.names]
    starts = [
        index for index, name in enumerate(names) if re.search(r"(?i)(\b|_)dates?\d*\b", name)
    ]
    spans = [
        (start, end)
        for start, end in pairwise([*starts, len(names)])
        if any(
            vocabulary.field_of(name, sheet.file) == "close" or _is_listed(name, sheet, vocabulary)
            for name in names[start:end]
        )
    ]
    if len(spans) < 2:
        yield _layout(*_take_tickers(sheet, vocabulary), vocabulary)
        return
    for start, end in spans:
        above = [cell for title in sheet.titles for cell in title[start:end] if cell]
        ticker = next(
            (cell for cell in above if _is_listed(cell, sheet, vocabulary)), "".join(above[:1])
        )
        part = replace(
            sheet, names=["date", *names[start + 1 : end]], columns=sheet.columns[start:end]
        )
        layout = _layout(without_blank_rows(part), [ticker or "?"] * (end - start), vocabulary)
        if not ticker and layout.symbol_source != "the header":
            raise sheet.file.error(
                "it holds several tables side by side. Save each in a file named for its symbol."
            )
        yield layout


def _layout(sheet: Sheet, tickers: list[str], vocabulary: Vocabulary) -> Layout:
    file = sheet.file
    positions = {field: groups[0] for field, groups in vocabulary.match(sheet.names, file).items()}
    unnamed = [index for index, name in enumerate(sheet.names) if normalise(name) in INDEX_NAMES]
    dates, symbol_places = positions.pop("date", unnamed[:1]), positions.pop("symbol", [])
    if not dates or (symbol_places and "close" not in positions):
        found = {"date": dates, "close": positions.get("close")}
        raise sheet.lacks([name for name in found if not found[name]], list(found))
    sheet.only(dates)
    if "close" not in positions:
        others = [index for index in range(len(sheet.names)) if index not in dates + unnamed]
        return Layout(sheet, dates[0], _wide_series(sheet, others, vocabulary), "the header")
    series = []
    for ticker in dict.fromkeys(tickers[index] for index in positions["close"]):
        own = {
            name: [i for i in places if tickers[i] == ticker] for name, places in positions.items()
        }
        symbols = constant((ticker and clean_symbol(ticker, file, vocabulary)) or None, len(sheet))
        source = "the row of tickers"
        if symbol_places:
            symbols = pc.coalesce(
                clean_symbols(sheet.only(symbol_places), file, vocabulary), symbols
            )
            source = f"the column {sheet.names[symbol_places[0]]}"
        elif not ticker:
            stated = [
                found[1] for title in sheet.titles if (found := STATED.match(" ".join(title)))
            ]
            chosen = next(iter(stated), file.options.symbol)
            symbols = sheet.by_file(
                lambda each, chosen=chosen: _file_symbol(each, chosen, vocabulary)
            )
            source = "the title" if stated else "sources.yml" if chosen else "the file's path"
        series.append(
            (
                symbols,
                {
                    name: places[0]
                    for name, places in own.items()
                    if places and sheet.only(places) is not None
                },
            )
        )
    return Layout(sheet, dates[0], series, source)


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


def _file_symbol(file: DataFile, chosen: str, vocabulary: Vocabulary) -> str:
    """A file named like a ticker is that of an unlisted asset. Any other name is a riddle."""
    symbol = chosen or symbol_in_path(file, vocabulary)
    if not symbol and not re.fullmatch(r"[A-Z\d.=^&-]{1,12}|[a-z]{1,5}", file.stem):
        cause = "neither a column nor its name says which symbol of assets.csv it holds."
        raise file.question(cause, "symbol: SYMBOL", "skip: true", pattern=file.name)
    return clean_symbol(symbol or file.stem, file, vocabulary)


def _wide_series(
    sheet: Sheet, indices: list[int], vocabulary: Vocabulary
) -> list[tuple[Column, dict[str, int]]]:
    names = [sheet.names[index] for index in indices]
    if not any(_is_listed(name, sheet, vocabulary) for name in names):
        if len(names) != 1 or not sheet.file.options.symbol:
            raise _no_close(names, sheet)
        names = [sheet.file.options.symbol]
    return [
        (constant(clean_symbol(name, sheet.file, vocabulary), len(sheet)), {"close": index})
        for name, index in zip(names, indices, strict=True)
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
