"""The files under prices/, as one row per asset and line."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from mmarp.errors import MmarpError
from mmarp.reading.arrays import constant, first_problem, stack
from mmarp.reading.assets import asset_symbols
from mmarp.reading.folder import DataFile, Dataset
from mmarp.reading.formats import read_sheets
from mmarp.reading.numbers import is_missing, parse_numbers
from mmarp.reading.price_layouts import PRICE_FIELDS, Layout, find_layout
from mmarp.reading.sheet import ORIGIN_FIELDS
from mmarp.reading.symbols import clean_symbols
from mmarp.reading.times import parse_dates
from mmarp.reading.vocabulary import Vocabulary

PRICE_FOLDERS = ("prices", "price")
SCHEMA = pa.schema(
    [
        ("symbol", pa.string()),
        ("price_date", pa.date32()),
        *[(name, pa.float64()) for name in PRICE_FIELDS],
        ("problem", pa.string()),
        *ORIGIN_FIELDS,
    ]
)


def read_prices(folder: Path, aliases: pa.Table) -> pa.Table:
    vocabulary = Vocabulary(aliases, "prices", asset_symbols(folder, aliases))
    files = Dataset(folder).files(*PRICE_FOLDERS)
    if not files:
        raise MmarpError(
            f"{folder} has no files in prices/. Add one per asset, such as prices/AAPL.csv "
            "with the columns date and close."
        )
    return stack([rows for file in files for rows in _read_file(file, vocabulary)], SCHEMA)


def _read_file(file: DataFile, vocabulary: Vocabulary) -> Iterator[pa.Table]:
    layouts = [find_layout(sheet, vocabulary) for sheet in read_sheets([file], vocabulary)]
    if not layouts:
        raise file.question("it is empty. Export it again, or leave it out.", "skip: true")
    for layout in layouts:
        if len(layout.sheet):
            yield from _rows(layout)


def _rows(layout: Layout) -> Iterator[pa.Table]:
    sheet = layout.sheet
    dates = parse_dates(sheet, layout.dates)
    date_checks = {"no date": is_missing(layout.dates), "unreadable date": dates.is_null()}
    cells = [column for _, prices in layout.series for column in prices.values()]
    numbers = iter(parse_numbers(sheet, cells))
    for symbol, prices in layout.series:
        parsed = {name: next(numbers) for name in prices}
        symbols = constant(symbol or None, len(sheet))
        if layout.symbols is not None:
            symbols = pc.coalesce(clean_symbols(layout.symbols, sheet.file), symbols)
        checks = date_checks | {
            "no symbol": symbols.is_null(),
            "no close": is_missing(prices["close"]),
            "unreadable close": parsed["close"].is_null(),
        }
        yield pa.table(
            {
                "symbol": symbols,
                "price_date": dates,
                **{name: parsed.get(name, pa.nulls(len(sheet))) for name in PRICE_FIELDS},
                "problem": first_problem(sheet.origin["problem"], checks),
                "source_file": sheet.origin["source_file"],
                "source_line": sheet.origin["source_line"],
            }
        )
