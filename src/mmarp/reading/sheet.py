"""A file's cells under their header, in the one shape that every format is read into."""

import posixpath
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import pyarrow as pa
import pyarrow.compute as pc

from mmarp.errors import MmarpError
from mmarp.reading.arrays import Column, constant, trimmed
from mmarp.reading.folder import DataFile
from mmarp.reading.vocabulary import Vocabulary, quoted

# A larger file is read as several sheets, to bound the memory for working copies.
PART_ROWS = 250_000
TOO_FEW_CELLS = "fewer cells than the header"
TOO_MANY_CELLS = "more cells than the header"
ORIGIN_FIELDS = [("source_file", pa.string()), ("source_line", pa.int64())]


@dataclass(frozen=True)
class Sheet:
    file: DataFile
    names: list[str]
    columns: list[Column]
    origin: pa.Table
    """For each row: source_file, source_line, and the problem, if its line is malformed."""
    titles: list[list[str]] = field(default_factory=list)
    """The rows above the header, or a JSON file's metadata as pairs."""
    favours_decimal_comma: bool = False

    def __len__(self) -> int:
        return self.origin.num_rows

    def line(self, row: int) -> int:
        return self.origin["source_line"][row].as_py()

    def question(self, row: int, cause: str, *answers: str) -> MmarpError:
        """Points at one row. The answer covers the folder, if the sheet holds several files."""
        names = pc.unique(self.origin["source_file"]).to_pylist()
        file = replace(self.file, name=self.origin["source_file"][row].as_py())
        return file.question(
            cause, *answers, line=self.line(row), pattern=posixpath.commonpath(names)
        )

    def row(self, row: int) -> list[str]:
        return [trimmed(column.slice(row, 1))[0].as_py() or "" for column in self.columns]

    def where(self, mask: Column) -> "Sheet":
        if pc.all(mask).as_py():
            return self
        columns = [column.filter(mask) for column in self.columns]
        return replace(self, columns=columns, origin=self.origin.filter(mask))

    def after(self, rows: int) -> "Sheet":
        columns = [column.slice(rows) for column in self.columns]
        return replace(self, columns=columns, origin=self.origin.slice(rows))

    def fields(self, vocabulary: Vocabulary, required: Sequence[str]) -> dict[str, Column]:
        """The one column of each recognised field."""
        positions = vocabulary.match(self.names, self.file)
        if lacking := [name for name in required if name not in positions]:
            raise self.lacks(lacking, required)
        return {name: self.only(indices) for name, indices in positions.items()}

    def only(self, indices: list[int]) -> Column:
        first, *others = (self.columns[index] for index in indices)
        if not all(first.equals(other) for other in others):
            name = self.names[indices[0]]
            raise self.file.error(f"{len(indices)} columns are named {name!r}. Rename all but one.")
        return first

    def lacks(self, lacking: Sequence[str], required: Sequence[str]) -> MmarpError:
        shown = ", ".join(quoted(name[:40]) for name in self.names[:12])
        if any(name[:1].isdigit() and len(name) > 5 for name in self.names):
            return self.file.question(
                f"it seems to have no header: its first row is {shown}. Name its columns in order.",
                f"header: [{', '.join(required)}]",
            )
        mapping = ", ".join(f"{name}: COLUMN" for name in lacking)
        return self.file.question(
            f"no column for {' or '.join(lacking)} among: {shown}. Add one, or say which it is.",
            f"columns: {{{mapping}}}",
        )


def origin_of(file: DataFile, lines: Column, problems: Column | None = None) -> pa.Table:
    return pa.table(
        {
            "source_file": constant(file.name, len(lines)),
            "source_line": lines,
            "problem": constant(None, len(lines)) if problems is None else problems,
        }
    )
