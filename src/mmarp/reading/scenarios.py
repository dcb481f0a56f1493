"""scenarios.csv: imagined news to put to the simulated market."""

from pathlib import Path

import pyarrow as pa

from mmarp.reading.folder import Dataset
from mmarp.reading.sheet import ORIGIN_FIELDS
from mmarp.reading.small_tables import read_rows, require_unique
from mmarp.reading.tables import Tables
from mmarp.reading.texts import MAX_TEXT_CHARACTERS, TOO_LONG
from mmarp.reading.times import parse_dates
from mmarp.reading.vocabulary import Vocabulary

SCHEMA = pa.schema(
    [
        ("scenario", pa.string()),
        ("symbol", pa.string()),
        ("trading_date", pa.date32()),
        ("text", pa.string()),
        *ORIGIN_FIELDS,
    ]
)


def read_scenarios(place: Path | None, aliases: pa.Table, tables: Tables) -> pa.Table:
    file = Dataset(place, tables).table("scenarios")
    if file is None:
        return SCHEMA.empty_table()
    rows = read_rows(
        file, Vocabulary(aliases, "scenarios"), ["symbol", "text"], {"date": parse_dates}
    )
    scenarios = [
        row | {"scenario": row["scenario"] or row["text"], "trading_date": row["date"]}
        for row in rows
    ]
    for scenario in scenarios:
        if len(scenario["text"]) > MAX_TEXT_CHARACTERS:
            raise file.error(f"{TOO_LONG}. Shorten it.", scenario["source_line"])
    require_unique(file, scenarios, "scenario", "symbol", "date")
    return pa.Table.from_pylist(scenarios, SCHEMA)
