"""price_fixes.csv: splits, changes of unit and confirmed jumps."""

from pathlib import Path

import pyarrow as pa

from mmarp.reading.folder import Dataset
from mmarp.reading.numbers import parse_numbers
from mmarp.reading.sheet import ORIGIN_FIELDS
from mmarp.reading.small_tables import Parser, read_rows, require_unique
from mmarp.reading.tables import NO_TABLES, Tables
from mmarp.reading.times import parse_dates
from mmarp.reading.vocabulary import Vocabulary

SCHEMA = pa.schema(
    [
        ("symbol", pa.string()),
        ("fix_date", pa.date32()),
        ("factor", pa.float64()),
        ("reason", pa.string()),
        *ORIGIN_FIELDS,
    ]
)
PARSERS: dict[str, Parser] = {
    "date": parse_dates,
    "factor": lambda sheet, cells: parse_numbers(sheet, [cells])[0],
}


def read_price_fixes(place: Path | None, aliases: pa.Table, tables: Tables = NO_TABLES) -> pa.Table:
    file = Dataset(place, tables).table("price_fixes")
    if file is None:
        return SCHEMA.empty_table()
    vocabulary = Vocabulary(aliases, "price_fixes")
    fixes = list(read_rows(file, vocabulary, ["symbol", "date", "factor"], PARSERS))
    for fix in fixes:
        if fix["factor"] <= 0:
            cause = "the factor must be above 0: 2 for a 2-for-1 split, 1 for a real jump."
            raise file.error(cause, fix["source_line"])
    require_unique(file, fixes, "symbol", "date")
    return pa.Table.from_pylist([fix | {"fix_date": fix["date"]} for fix in fixes], SCHEMA)
