from pathlib import Path

import pyarrow.csv
import pytest

from mmarp import reading
from mmarp.errors import MmarpError

ALIASES = pyarrow.csv.read_csv(Path(__file__).parents[3] / "seeds" / "column_aliases.csv")
SYMBOLS = ["ACME", "BOLT", "NA", "T", "A", "BRK-A", "7203"]


class Folder:
    def __init__(self, path):
        self.path = self.place = path
        self.tables = {}
        lines = [f"{symbol},stock,XNYS\n" for symbol in SYMBOLS]
        self.write("assets.csv", "symbol,asset_class,calendar\n" + "".join(lines))

    def file(self, name):
        (self.path / name).parent.mkdir(parents=True, exist_ok=True)
        return self.path / name

    def write(self, name, content):
        self.file(name).write_bytes(content if isinstance(content, bytes) else content.encode())

    def table(self, kind):
        return reading.read_table(kind, self.place, ALIASES, self.tables)

    def rows(self, kind, *columns):
        """Tuples of the named columns, with dates and times as text."""
        return [
            tuple(str(cell) if hasattr(cell, "isoformat") else cell for cell in row.values())
            for row in self.table(kind).select(columns).to_pylist()
        ]

    def error(self, kind):
        with pytest.raises(MmarpError) as raised:
            self.table(kind)
        return str(raised.value)

    def answer(self, kind, choice):
        """Adds to sources.yml the line of the error that holds `choice`, as a user would."""
        (line,) = [line for line in self.error(kind).splitlines()[1:] if choice in line]
        with self.file("sources.yml").open("a") as sources:
            sources.write(line.replace("SYMBOL", "ACME") + "\n")


@pytest.fixture(scope="session")
def new_folder(tmp_path_factory):
    return lambda: Folder(tmp_path_factory.mktemp("data") / "it's {my} [data] *?")


@pytest.fixture
def folder(new_folder):
    return new_folder()
