"""The files under prices/, as one row per asset and line."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from mmarp.errors import MmarpError
from mmarp.reading.arrays import Column, first_problem, matches, query, stack, trimmed
from mmarp.reading.assets import asset_names
from mmarp.reading.folder import Dataset
from mmarp.reading.formats import read_sheets
from mmarp.reading.numbers import is_missing, parse_numbers, parse_ratios
from mmarp.reading.price_layouts import Layout, find_layouts
from mmarp.reading.sheet import ORIGIN_FIELDS, READING_FIELD, Sheet, read_as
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
_CLASH = """
    select list(series order by line) as series, min(row) as row from cells
    where is_used group by symbol, date, file
    having min(close) < max(close) and min(series) < max(series) order by row limit 1
"""


def read_prices(folder: Path, aliases: pa.Table) -> pa.Table:
    vocabulary = Vocabulary(aliases, "prices", asset_names(folder, aliases))
    files = Dataset(folder).files(*PRICE_FOLDERS)
    if not files:
        raise MmarpError(
            f"{folder} has no files in prices/. Add one per asset, such as prices/AAPL.csv "
            "with the columns date and close."
        )
    sheets = read_sheets(files, vocabulary)
    layouts = (layout for sheet in sheets for layout in find_layouts(sheet, vocabulary))
    return stack(
        [rows for one in layouts if len(one.sheet) for rows in _rows(one, vocabulary)], SCHEMA
    )


def _rows(layout: Layout, vocabulary: Vocabulary) -> Iterator[pa.Table]:
    sheet, cells = layout.sheet, layout.sheet.columns
    times = local_times(sheet, cells[layout.date_column])
    places = [
        [at[name] for _, at in layout.series for name in some if name in at]
        for some in (PRICES, AMOUNTS)
    ]
    parsed = parse_numbers(sheet, *([cells[index] for index in some] for some in places))
    numbers = dict(zip(places[0] + places[1], parsed, strict=True))
    for symbols, at in layout.series:
        values: dict[str, Column] = {name: pa.nulls(len(sheet)) for name in SCHEMA.names}
        for name, index in at.items():
            if name in ("split", "contract"):
                values[name] = (parse_ratios if name == "split" else trimmed)(cells[index])
            else:
                is_signed = normalise(sheet.names[index]) in CRSP_COLUMNS
                values[name] = pc.abs(numbers[index]) if is_signed else numbers[index]
        checks = {
            "no date": is_missing(cells[layout.date_column], times),
            "unreadable date": times.is_null(),
            "no symbol": symbols.is_null(),
            "no close": is_missing(cells[at["close"]], values["close"]),
            "unreadable close": values["close"].is_null(),
        }
        used = {"date": layout.date_column} | (at if len(layout.series) == 1 or len(at) > 1 else {})
        names = {name: [sheet.names[index]] for name, index in used.items()}
        values |= {
            "symbol": symbols,
            "price_date": times.cast(pa.date32()),
            "is_stamped_late": pc.greater_equal(pc.hour(times), 16),
            "problem": first_problem(sheet.origin["problem"], checks),
            **{name: sheet.origin[name] for name, _ in ORIGIN_FIELDS},
            "read_as": read_as(
                len(sheet),
                names,
                sheet.file.options.timezone or "dates as written",
                layout.symbol_source,
            ),
        }
        if len(layout.series) == 1:
            _check_one_series(sheet, values, vocabulary)
        yield pa.table(values)


def _check_one_series(sheet: Sheet, rows: dict[str, Column], vocabulary: Vocabulary) -> None:
    """An exchange lists a company's bonds under the symbol of its shares."""
    is_listed = pc.is_in(rows["symbol"], pa.array(vocabulary.symbols, pa.string()))
    for name, column in zip(sheet.names, sheet.columns, strict=True):
        is_code = pc.any(matches(trimmed(column[:20]), r"^\pL[\pL\pN -]{0,15}$")).as_py()
        if is_code and vocabulary.field_of(name, sheet.file) in (None, "contract"):
            cells = {
                "series": trimmed(column),
                "symbol": rows["symbol"],
                "date": rows["price_date"],
            }
            cells |= {
                "close": rows["close"],
                "file": rows["source_file"],
                "line": rows["source_line"],
            }
            cells |= {
                "row": pa.arange(0, len(sheet)),
                "is_used": pc.and_(is_listed, rows["problem"].is_null()),
            }
            for clash in query(_CLASH, cells).to_pylist():
                cause = f"{rows['symbol'][clash['row']]} has a price for each {name} on this day."
                answers = [
                    f"where: {{{quoted(name)}: {quoted(one)}}}"
                    for one in clash["series"][:5]
                    if one
                ]
                raise sheet.question(clash["row"], cause, *answers)
