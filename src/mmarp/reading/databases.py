"""DuckDB files: opening one without changing it, and choosing its table."""

from collections.abc import Iterator
from pathlib import Path

import duckdb

from mmarp.errors import MmarpError, nearest
from mmarp.reading.data_file import DataFile
from mmarp.reading.sheet import Sheet
from mmarp.reading.tables import read_relation
from mmarp.reading.vocabulary import Vocabulary, quoted
from mmarp.sql import CONNECTION_CONFIG, identifier

_TABLES = """
    select if(table_schema = 'main', '', table_schema || '.') || table_name as name,
        table_catalog, table_schema, table_name
    from information_schema.tables where table_catalog = current_database() order by name
"""
_IN_USE = (duckdb.ConnectionException, duckdb.ResourceInUseException)


def table_names(path: Path) -> set[str]:
    """Those of its tables and views in any schema, in lower case."""
    try:
        with _connect(path, str(path)) as connection:
            return {table.lower() for *_, table in connection.sql(_TABLES).fetchall()}
    except duckdb.Error as error:
        raise MmarpError(
            f"{path} cannot be opened as a DuckDB file ({error}). "
            "Set data_dir to one, or to a folder that holds assets.csv and prices/."
        ) from None


def read_database(file: DataFile, vocabulary: Vocabulary) -> Iterator[Sheet]:
    if file.member or file.packing:
        raise file.question("a DuckDB file must be unpacked first.", "skip: true")
    with _connect(file.path, file.name) as connection:
        tables = {name: parts for name, *parts in connection.sql(_TABLES).fetchall()}
        path = ".".join(map(identifier, _chosen(file, tables)))
        yield from read_relation(connection.sql(f"from {path}"), file, vocabulary)


def _connect(path: Path, name: str) -> duckdb.DuckDBPyConnection:
    try:
        return duckdb.connect(path.absolute(), read_only=True, config=CONNECTION_CONFIG)
    except duckdb.Error as error:
        if isinstance(error, _IN_USE) or "Could not set lock" in str(error):
            use = "in this program" if isinstance(error, _IN_USE) else "for writing elsewhere"
            raise MmarpError(
                f"{name} is open {use}. Close it there, or read a copy. ({error})"
            ) from None
        raise


def _chosen(file: DataFile, tables: dict[str, list[str]]) -> list[str]:
    """The full name of the table that sources.yml or the folder names, or of the only one."""
    if not tables:
        raise file.question("it holds no table.", "skip: true")
    folder, slash, _ = file.name.partition("/")
    wanted = (file.options.table or (folder if slash and not file.is_table else file.stem)).lower()
    names = [name for name in tables if name.lower() == wanted]
    names = names or [name for name, (*_, table) in tables.items() if table.lower() == wanted]
    if file.options.table and not names:
        hint = nearest(wanted, tables)
        raise file.error(f"it lacks the table {file.options.table!r} of sources.yml. {hint}")
    if len(names := names or list(tables)) > 1:
        answers = [f"table: {quoted(name)}" for name in names]
        raise file.question("several tables could hold the data.", *answers)
    return tables[names[0]]
