"""A file's cells under their header, in the one shape that every format is read into."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from mmarp.errors import MmarpError
from mmarp.reading.arrays import Column, constant, first_problem, trimmed
from mmarp.reading.data_file import DataFile
from mmarp.reading.vocabulary import Vocabulary, place_of, quoted

# A larger file is read as several sheets, to bound the memory for working copies.
PART_ROWS = 250_000
TOO_FEW_CELLS = "fewer cells than the header"
TOO_MANY_CELLS = "more cells than the header"
LEFT_OUT = "left out by sources.yml"
ORIGIN_FIELDS = [("source_file", pa.string()), ("source_line", pa.int64())]
# How a row was read: its columns, its zone and the source of its symbol.
READING_FIELD = ("read_as", pa.dictionary(pa.int32(), pa.string()))


@dataclass(frozen=True)
class Sheet:
    file: DataFile
    names: list[str]
    columns: list[Column]
    origin: pa.Table
    """For each row: source_file, source_line, and the problem, if its line is malformed."""
    titles: list[list[str]] = field(default_factory=list)
    """The rows above the header."""
    favours_decimal_comma: bool = False

    def __len__(self) -> int:
        return self.origin.num_rows

    def line(self, row: int) -> int:
        return self.origin["source_line"][row].as_py()

    def question(self, row: int, cause: str, *answers: str) -> MmarpError:
        file = replace(self.file, name=self.origin["source_file"][row].as_py())
        return file.question(cause, *answers, line=self.line(row))

    def row(self, row: int) -> list[str]:
        return [trimmed(column.slice(row, 1))[0].as_py() or "" for column in self.columns]

    def where(self, mask: Column) -> Sheet:
        if pc.all(mask).as_py():
            return self
        columns = [column.filter(mask) for column in self.columns]
        return replace(self, columns=columns, origin=self.origin.filter(mask))

    def after(self, rows: int) -> Sheet:
        columns = [column.slice(rows) for column in self.columns]
        return replace(self, columns=columns, origin=self.origin.slice(rows))

    def filtered(self) -> Sheet:
        """Marks the rows that the setting `where` leaves out."""
        origin = self.origin
        for name, values in self.file.options.where.items():
            column = self.columns[place_of(name, self.names, self.file)]
            cells = pc.utf8_upper(trimmed(column)).fill_null("")
            is_out = pc.invert(pc.is_in(cells, pa.array(map(str.upper, values), pa.string())))
            problems = first_problem(origin["problem"], {LEFT_OUT: is_out})
            origin = origin.set_column(2, "problem", problems)
        return replace(self, origin=origin)

    def in_same_file(self, mask: Column) -> Column:
        """For each row, whether `mask` holds anywhere in its file."""
        files = self.origin["source_file"]
        return pc.is_in(files, pc.unique(files.filter(mask)))

    def by_file(self, value: Callable[[DataFile], str | None]) -> Column:
        names = pc.unique(self.origin["source_file"])
        values = [value(replace(self.file, name=name)) for name in names.to_pylist()]
        return pa.array(values, pa.string()).take(pc.index_in(self.origin["source_file"], names))

    def fields(self, vocabulary: Vocabulary) -> dict[str, dict[str, Column]]:
        """The columns of each recognised field by their names, best first."""
        return {
            field: {self.names[index]: self.columns[index] for index in map(self.only, groups)}
            for field, groups in vocabulary.match(self.names, self.file).items()
        }

    def only(self, indices: list[int]) -> int:
        """Columns of one name must be alike."""
        if not all(self.columns[indices[0]].equals(self.columns[index]) for index in indices[1:]):
            name = self.names[indices[0]]
            raise self.file.error(f"{len(indices)} columns are named {name!r}. Rename all but one.")
        return indices[0]

    def require(self, present: dict[str, object]) -> None:
        """Asks for the fields that were not found."""
        if not (lacking := [name for name in present if not present[name]]):
            return
        shown = ", ".join(quoted(name[:40]) for name in self.names[:12])
        if any(name[:1].isdigit() and len(name) > 5 for name in self.names):
            raise self.file.question(
                f"it seems to have no header: its first row is {shown}. Name its columns in order.",
                f"header: [{', '.join(present)}]",
            )
        mapping = ", ".join(f"{name}: COLUMN" for name in lacking)
        raise self.file.question(
            f"no column for {' or '.join(lacking)} among: {shown}. Add one, or say which it is.",
            f"columns: {{{mapping}}}",
        )


def origin_of(file: DataFile, lines: np.ndarray, problems: Column | None = None) -> pa.Table:
    problems = constant(None, len(lines)) if problems is None else problems.cast(pa.string())
    return file.origin(lines).append_column("problem", problems)


def read_as(length: int, columns: dict[str, list[str]], zone: str, symbol_source: str) -> Column:
    used = ", ".join(f"{field} = {' + '.join(names)}" for field, names in columns.items() if names)
    note = f"columns: {used}\nzone: {zone}\nsymbol: {symbol_source}"
    return pa.DictionaryArray.from_arrays(np.zeros(length, np.int32), [note])
