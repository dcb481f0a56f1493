"""Finds a dataset's record under issued/, also after the project or the dataset has moved."""

import json
import os
import re
from contextlib import suppress
from pathlib import Path

import duckdb
import pyarrow as pa

from mmarp.errors import MmarpError
from mmarp.files import write_atomically
from mmarp.store.issued import dataset_name, record_store

PLACE_FILE = "dataset.json"
_SHARES_PRICES = """
    select avg(coalesce(record.reference_price = closes.close, false)::integer) >= 0.5
    from (select distinct symbol, trading_date, reference_price from record) as record
    asof left join closes
        on record.symbol = closes.symbol and record.trading_date > closes.price_date
"""


def find_record(home: Path, data_dir: Path, chosen: str | None, closes: pa.Table) -> str:
    """The name of the record's folder, which is told where the dataset now is."""
    own, folder = dataset_name(data_dir, chosen), data_dir.resolve()
    if chosen:
        return own
    here = {"path": str(folder), "from_home": os.path.relpath(folder, home.resolve())}
    places = {record.name: _place(record) for record in (home / "issued").glob("*-*/")}
    found = (
        [name for name, place in places.items() if place.get("path", name) in (here["path"], own)]
        or [name for name, place in places.items() if place.get("from_home") == here["from_home"]]
        or [
            name
            for name, place in places.items()
            if _is_abandoned(name, place, folder) and _shares_prices(home, name, closes)
        ]
        or [own]
    )
    if len(found) > 1:
        raise MmarpError(
            f"Several records under {home / 'issued'} could be this dataset's. Set the var "
            f"dataset_name to one of {', '.join(sorted(found))}, or to a new name."
        )
    # A run without rows, as with --empty, has no evidence to settle it on.
    if closes.num_rows and places.get(found[0]) != here:
        write_atomically(home / "issued" / found[0] / PLACE_FILE, json.dumps(here).encode())
    return found[0]


def _place(record: Path) -> dict[str, str]:
    with suppress(OSError, ValueError):
        return json.loads((record / PLACE_FILE).read_bytes())
    return {}


def _is_abandoned(name: str, place: dict[str, str], folder: Path) -> bool:
    """Format 1 kept only the folder's name and a digest of its path."""
    if "path" in place:
        return not Path(place["path"]).exists()
    return re.fullmatch(f"{re.escape(folder.name)}-[0-9a-f]{{8}}", name) is not None


def _shares_prices(home: Path, name: str, closes: pa.Table) -> bool:
    with duckdb.connect() as connection:
        connection.register("record", record_store(home, name).read()).register("closes", closes)
        return connection.sql(_SHARES_PRICES).fetchall() == [(True,)]
