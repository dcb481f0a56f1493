"""What a dataset folder holds already, and the rows that a fetch adds to it."""

import csv
import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa

from mmarp.errors import MmarpError
from mmarp.fetching.changes import Changes
from mmarp.reading.assets import read_assets
from mmarp.reading.data_file import DataFile
from mmarp.reading.delimited import DELIMITERS
from mmarp.reading.folder import Dataset
from mmarp.reading.options import Options
from mmarp.reading.price_fixes import read_price_fixes
from mmarp.reading.prices import PRICE_FOLDERS, read_prices
from mmarp.reading.prices import SCHEMA as PRICES
from mmarp.reading.vocabulary import Vocabulary

Row = dict[str, Any]
ASSET_COLUMNS = ("symbol", "name", "asset_class", "calendar", "timezone", "close_time", "currency")


class Ledger:
    def __init__(self, folder: Path, aliases: pa.Table) -> None:
        self.folder = folder
        self.aliases = aliases
        self.changes = Changes(folder)
        self.assets = {row["symbol"]: row for row in self._rows_of("assets", read_assets)}
        fixes = self._rows_of("price_fixes", read_price_fixes)
        self._fixed = {(fix["symbol"], fix["fix_date"]) for fix in fixes}
        self._has_prices = folder.is_dir() and bool(Dataset(folder).files(*PRICE_FOLDERS))

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """What is added inside is written at its end, or else forgotten."""
        before = dict(self.assets), set(self._fixed)
        try:
            yield
            self.changes.commit()
        except MmarpError:
            self.assets, self._fixed = before
            raise
        finally:
            self.changes = Changes(self.folder)

    def prices_of(self, symbol: str) -> pd.DataFrame:
        return self._prices[self._prices["symbol"] == symbol]

    def other_price_file(self, symbol: str, own_file: str) -> str | None:
        """A file from another source that holds this asset's prices."""
        return min(set(self.prices_of(symbol)["source_file"]) - {own_file}, default=None)

    def add_asset(self, asset: Row) -> None:
        if asset["symbol"] not in self.assets:
            self.assets[asset["symbol"]] = asset
            self._append_to_table("assets", {name: asset.get(name) for name in ASSET_COLUMNS})

    def add_fix(self, fix: Row) -> None:
        if (fix["symbol"], fix["date"]) not in self._fixed:
            self._fixed.add((fix["symbol"], fix["date"]))
            self._append_to_table("price_fixes", fix)

    def rows(self, name: str) -> list[Row]:
        """The rows of a file that only fetching writes."""
        return list(csv.DictReader(io.StringIO(self._text(name)), restval=""))

    def append(self, name: str, rows: list[Row], kind: str = "") -> None:
        """Adds rows under the file's own header, which gains any column that it lacks."""
        if not rows:
            return
        text = self._text(name)
        first_line = text.partition("\n")[0]
        delimiter = max(DELIMITERS, key=first_line.count)
        header, *body = list(csv.reader(io.StringIO(text), delimiter=delimiter)) or [[]]
        found = Vocabulary(self.aliases, kind).match(header, DataFile(self.folder, name, Options()))
        places = {column: index for index, column in enumerate(header)}
        places |= {field: groups[0][0] for field, groups in found.items()}
        if header and not places.keys() & rows[0].keys():
            raise _cannot_extend(name, rows)
        for field in rows[0]:
            if field not in places and (not body or any(row[field] for row in rows)):
                places[field] = len(header)
                header.append(field)
        body = [cells and cells + [""] * (len(header) - len(cells)) for cells in body]
        for row in rows:
            cells = {places[field]: value for field, value in row.items() if field in places}
            body.append([cells.get(index, "") for index in range(len(header))])
        output = io.StringIO()
        ending = "\r\n" if first_line.endswith("\r") else "\n"
        csv.writer(output, delimiter=delimiter, lineterminator=ending).writerows([header, *body])
        # Excel reads UTF-8 only while the file keeps its byte-order mark.
        has_mark = (self.changes.read(name) or b"").startswith(b"\xef\xbb\xbf")
        self.changes.write(name, output.getvalue().encode("utf-8-sig" if has_mark else "utf-8"))

    @cached_property
    def _prices(self) -> pd.DataFrame:
        table = read_prices(self.folder, self.aliases) if self._has_prices else PRICES.empty_table()
        return table.filter(table["problem"].is_null()).to_pandas()

    def _append_to_table(self, stem: str, row: Row) -> None:
        file = self._table(stem)
        if file and (file.packing or file.suffix not in (".csv", ".tsv") or file.options.header):
            raise _cannot_extend(file.name, [row])
        self.append(file.name if file else f"{stem}.csv", [row], stem)

    def _text(self, name: str) -> str:
        try:
            return (self.changes.read(name) or b"").decode("utf-8-sig")
        except UnicodeError:
            raise MmarpError(f"{name} cannot be extended. Save it as UTF-8.") from None

    def _table(self, stem: str) -> DataFile | None:
        return Dataset(self.folder).table(stem) if self.folder.is_dir() else None

    def _rows_of(self, stem: str, read: Callable[[Path, pa.Table], pa.Table]) -> list[Row]:
        return read(self.folder, self.aliases).to_pylist() if self._table(stem) else []


def _cannot_extend(name: str, rows: list[Row]) -> MmarpError:
    cells = ", ".join(f"{field} {value}" for field, value in rows[0].items() if value)
    return MmarpError(
        f"{name} cannot be extended. Save it as CSV with the header on its first line, "
        f"or add this row to it: {cells}."
    )
