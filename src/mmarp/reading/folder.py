"""Finds the files and tables of a dataset and pairs each with its options."""

import os
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from mmarp.errors import MmarpError, nearest
from mmarp.reading.data_file import DataFile
from mmarp.reading.databases import table_names
from mmarp.reading.options import OPTIONS_FILE, Rule, load_rules, options_for
from mmarp.reading.tables import NO_TABLES, Tables

# Hidden, lock and log files, checksums, and the papers that come with a download.
LITTER = re.compile(
    r"(?i)(\.|~\$).*|.*~|thumbs\.db|desktop\.ini|__macosx|_success|(readme|licen[cs]e)(\..*)?"
    r"|(.*\.)?(sha\d*|md5|crc\d*|checksum)(sums?|s)(\.txt)?|.+\.(sha\d*|md5|crc\d*|checksum|sig|asc)"
    r"|.+\.(duckdb|ddb)\.(wal|tmp)"
)
PARTS = ("assets", "prices", "news", "tweets", "signals", "price_fixes", "scenarios")
_BESIDE_DATABASE = f"Add {{}} to {OPTIONS_FILE}, in the DuckDB file's folder"
_WITHOUT_FOLDER = (
    f"Mend the column in SQL, or set data_dir to a folder whose {OPTIONS_FILE} has {{}}"
)


class Dataset:
    def __init__(self, place: Path | None, tables: Tables = NO_TABLES) -> None:
        """`place` is a folder or a DuckDB file. Each of `tables` replaces a part of it."""
        if place and not place.exists():
            raise MmarpError(
                f"The dataset folder {place} does not exist. "
                "Set data_dir to a folder that holds assets.csv and prices/, or to a DuckDB file."
            )
        self.place, self.is_folder = place, bool(place and place.is_dir())
        self.folder = Path() if place is None else place if self.is_folder else place.parent
        self._tops = sorted(self.folder.iterdir()) if self.is_folder else []
        self.rules = load_rules(self.folder) if place else []
        self._tables = dict(self._stored(place)) if place and not self.is_folder else {}
        for part, (name, rows) in tables.items():
            if part not in PARTS:
                raise MmarpError(f"A dataset has no part named {part!r}. {nearest(part, PARTS)}")
            self._tables[part] = replace(self._table(name), rows=rows)
        for rule in self.rules:
            self._require_match(rule)

    def table(self, stem: str) -> DataFile | None:
        """The table or top-level file of this name, in whichever format it was saved."""
        if stem in self._tables:
            return next(iter(self.files(stem)), None)
        files = [self._file(path.name) for path in self._tops if path.is_file()]
        found = [file for file in files if file.stem.lower() == stem and not file.options.skip]
        if len(found) > 1:
            raise found[0].question(f"{found[1].name} holds the same table.", "skip: true")
        return found[0] if found else None

    def files(self, *folder_names: str) -> list[DataFile]:
        tables = [self._tables[name] for name in folder_names if name in self._tables]
        tops = [top for top in self._tops if top.name.lower() in folder_names]
        files = tables or (file for top in tops for file in self._walk(f"{top.name}/"))
        return [file for file in files if not file.options.skip]

    def lacking(self, part: str, in_folder: str) -> MmarpError:
        """The error for a required part. `in_folder` says what a folder lacks."""
        if part in self._tables:
            return self._tables[part].error(f"{OPTIONS_FILE} skips it, but {part} are required.")
        if self.place is None:
            return MmarpError(f"There are no {part}. Name a table of them, or set data_dir.")
        if self.is_folder:
            return MmarpError(f"{self.place} has {in_folder}")
        cause = "there is no such table. Create it, or say which it is."
        return self._table(f"{self.place.name}/{part}").question(cause, "table: TABLE")

    def _require_match(self, rule: Rule) -> None:
        tables = [table.name for table in self._tables.values()]
        if self.is_folder:
            names = (file.name for file in self._walk(""))
            is_met = (self.folder / rule.pattern).exists() or any(map(rule.covers, names))
        else:
            # A DuckDB file may share its sources.yml with the datasets beside it.
            top = self.folder / rule.pattern.partition("/")[0]
            is_met = top != self.place and top.exists()
        if not is_met and not any(map(rule.covers, tables)):
            forms = ["a path from the dataset folder, such as prices/*.csv"] * self.is_folder
            forms += [f"a table's name ({', '.join(tables)})"] * bool(tables)
            raise MmarpError(
                f"{OPTIONS_FILE}, line {rule.line}: no file matches {rule.pattern!r}. "
                f"Give {', or '.join([*forms, 'delete the line'])}."
            )

    def _stored(self, database: Path) -> Iterator[tuple[str, DataFile]]:
        names = table_names(database)
        for part in PARTS:
            table = self._table(f"{database.name}/{part}")
            if part in names or table.options.table:
                yield part, table

    def _table(self, name: str) -> DataFile:
        table = DataFile(self.place or Path(), name, options_for(name, self.rules), is_table=True)
        if self.is_folder:
            return table
        return replace(table, advice=_BESIDE_DATABASE if self.place else _WITHOUT_FOLDER)

    def _file(self, name: str, member: str = "") -> DataFile:
        whole = f"{name}/{member}" if member else name
        return DataFile(self.folder / name, whole, options_for(whole, self.rules), member)

    def _walk(self, prefix: str, above: tuple[Path, ...] = ()) -> Iterator[DataFile]:
        folder = (self.folder / prefix).resolve()
        if folder in above:
            raise MmarpError(f"{prefix[:-1]} links back to a folder above it. Delete the link.")
        try:
            names = {name for name in os.listdir(folder) if not LITTER.fullmatch(name)}  # noqa: PTH208
        except OSError as error:
            raise MmarpError(
                f"{prefix[:-1]} cannot be read as a folder: {error.strerror}."
            ) from None
        # SN2 and StockNet keep a tokenised copy of the same rows beside the raw ones.
        for name in sorted(names - ({"preprocessed"} if "raw" in names else set())):
            file = self._file(prefix + name)
            if not file.options.skip and file.path.is_dir():
                yield from self._walk(f"{file.name}/", (*above, folder))
            else:
                yield from self._members(file) or [file]

    def _members(self, file: DataFile) -> list[DataFile]:
        """A zip archive is a folder."""
        if file.name.lower().endswith(".zip"):
            with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(file.path) as archive:
                return [
                    self._file(file.name, name)
                    for name in sorted(archive.namelist())
                    if not name.endswith("/") and not any(map(LITTER.fullmatch, name.split("/")))
                ]
        return []
