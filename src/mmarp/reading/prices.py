"""The files under prices/, as one row per asset and line."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from mmarp.reading.arrays import Column, first_problem, matches, query, stack, trimmed
from mmarp.reading.assets import asset_names
from mmarp.reading.folder import Dataset
from mmarp.reading.formats import read_sheets
from mmarp.reading.numbers import is_missing, parse_numbers, parse_ratios
from mmarp.reading.price_layouts import Layout, find_layouts
from mmarp.reading.sheet import ORIGIN_FIELDS, READING_FIELD, Sheet, read_as
from mmarp.reading.tables import NO_TABLES, Tables
from mmarp.reading.times import local_times
from mmarp.reading.vocabulary import Vocabulary, normalise, quoted

PRICE_FOLDERS = ("prices", "price")
PRICES, AMOUNTS = ("open", "close", "adjusted_close"), ("volume", "dividend")
SCHEMA = pa.schema(
    [
        ("symbol", pa.string()),
        ("price_date", pa.date32()),
        ("is_stamped_late", pa.bool_()),
        *[(name, pa.float64()) for name in (*PRICES, *AMOUNTS, "split")],
        ("contract", pa.string()),
        ("problem", pa.string()),
        *ORIGIN_FIELDS,
        READING_FIELD,
    ]
)
# In CRSP's files, a minus sign marks the midpoint of bid and ask.
CRSP_COLUMNS = ("prc", "openprc")
MAY_BE_A_DATE = r"^(\D{0,20}\d){4}.{0,40}$|^\w+\W\w+\W\d\d$"
_CLASH = """
    select symbol, list(series order by row) filter (series != '') as series, min(row) as row
    from cells where problem is null and symbol in (select unnest($listed))
    group by symbol, price_date, source_file
    having min(close) < max(close) and min(series) < max(series) order by row limit 1
"""


def read_prices(place: Path | None, aliases: pa.Table, tables: Tables = NO_TABLES) -> pa.Table:
    vocabulary = Vocabulary(aliases, "prices", asset_names(place, aliases, tables))
    dataset = Dataset(place, tables)
    files = dataset.files(*PRICE_FOLDERS)
    if not files:
        raise dataset.lacking(
            "prices",
            "no files in prices/. Add one per asset, such as prices/AAPL.csv "
            "with the columns date and close.",
        )
    with read_sheets(files, vocabulary) as sheets:
        return stack([rows for sheet in sheets for rows in _read(sheet, vocabulary)], SCHEMA)


def _read(sheet: Sheet, vocabulary: Vocabulary) -> Iterator[pa.Table]:
    samples = (trimmed(cells[:100]) for cells in (pa.array(sheet.names), *sheet.columns))
    if sheet.file.is_table or any(
        pc.any(matches(cells, MAY_BE_A_DATE)).as_py() for cells in samples
    ):
        for layout in find_layouts(sheet, vocabulary):
            yield from _rows(layout, vocabulary)
    elif len(sheet):
        # A failed download of one asset, such as a rate limit's notice, must not stop the others.
        origins = sheet.origin.drop_columns("problem").to_pylist()
        yield pa.Table.from_pylist([row | {"problem": "no date"} for row in origins], SCHEMA)


def _rows(layout: Layout, vocabulary: Vocabulary) -> Iterator[pa.Table]:
    sheet, date_place, series = layout
    if not len(sheet):
        return
    times, zone = local_times(sheet, sheet.columns[date_place]), sheet.file.options.timezone
    values = _values(sheet, [place for one in series for place in one.places.items()])
    dates = {
        "price_date": times.cast(pa.date32()),
        "is_stamped_late": pc.greater_equal(pc.hour(times), 16),
    }
    date_checks = {
        "no date": is_missing(sheet.columns[date_place], times),
        "unreadable date": times.is_null(),
    }
    for symbols, symbol_source, places in series:
        checks = date_checks | {
            "no symbol": symbols.is_null(),
            "no close": is_missing(sheet.columns[places["close"]], values[places["close"]]),
            "unreadable close": values[places["close"]].is_null(),
        }
        shown = places if len(series) == 1 or len(places) > 1 else {}
        used = {name: [sheet.names[at]] for name, at in ({"date": date_place} | shown).items()}
        columns = dict.fromkeys(SCHEMA.names, pa.nulls(len(sheet))) | {
            "symbol": symbols,
            **dates,
            **{name: values[place] for name, place in places.items()},
            "problem": first_problem(sheet.origin["problem"], checks),
            **{name: sheet.origin[name] for name, _ in ORIGIN_FIELDS},
            "read_as": read_as(len(sheet), used, zone or "dates as written", symbol_source),
        }
        if len(series) == 1:
            _check_one_series(sheet, columns, vocabulary)
        yield pa.table(columns)


def _values(sheet: Sheet, fields: list[tuple[str, int]]) -> dict[int, Column]:
    """The parsed columns, by their place."""
    prices, amounts = ([at for name, at in fields if name in some] for some in (PRICES, AMOUNTS))
    cells = [[sheet.columns[place] for place in places] for places in (prices, amounts)]
    values = dict(zip(prices + amounts, parse_numbers(sheet, *cells), strict=True))
    for name, place in fields:
        if normalise(sheet.names[place]) in CRSP_COLUMNS:
            values[place] = pc.abs(values[place])
        elif name == "dividend":
            values[place] = values[place].fill_null(0)
        elif place not in values:
            values[place] = (parse_ratios if name == "split" else trimmed)(sheet.columns[place])
    return values


def _check_one_series(sheet: Sheet, rows: dict[str, Column], vocabulary: Vocabulary) -> None:
    """An exchange lists a company's bonds under the symbol of its shares."""
    for name, column in zip(sheet.names, sheet.columns, strict=True):
        is_code = pc.any(matches(trimmed(column[:20]), r"^\pL[\pL\pN -]{0,15}$")).as_py()
        if is_code and vocabulary.field_of(name, sheet.file) in (None, "contract"):
            cells = rows | {"series": trimmed(column), "row": pa.arange(0, len(sheet))}
            for clash in query(_CLASH, cells, listed=list(vocabulary.symbols)).to_pylist():
                answers = [f"where: {{{quoted(name)}: {quoted(one)}}}" for one in clash["series"]]
                cause = f"{clash['symbol']} has a price for each {name} on this day."
                raise sheet.question(clash["row"], cause, *answers[:5])
