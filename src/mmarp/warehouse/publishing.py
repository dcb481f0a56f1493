"""Copies the schema `main` to a new file and swaps it in: analysts see a whole build or none."""

from pathlib import Path

from duckdb import DuckDBPyConnection

from mmarp.files import replace_durably
from mmarp.home import DATABASE_NAME


def publish(connection: DuckDBPyConnection, build_folder: Path) -> str:
    """Returns the published file's path."""
    draft = build_folder / "publishing.duckdb"
    for leftover in build_folder.glob(f"{draft.name}*"):
        leftover.unlink()
    location = str(draft).replace("'", "''")
    connection.execute(f"attach '{location}' as draft")
    try:
        connection.execute("copy from database mmarp to draft (schema)")
        for (schema,) in _names(connection, "schema_name", "duckdb_schemas()", "!= 'main'"):
            connection.execute(f"drop schema draft.{schema} cascade")
        for (table,) in _names(connection, "table_name", "duckdb_tables()", "= 'main'"):
            connection.execute(f"insert into draft.main.{table} from mmarp.main.{table}")
        # Unlike a detach, a checkpoint reports a full disk.
        connection.execute("checkpoint draft")
    finally:
        connection.execute("detach draft")
    published = build_folder.parent / DATABASE_NAME
    replace_durably(draft, published)
    return str(published)


def _names(
    connection: DuckDBPyConnection, column: str, catalog: str, schema: str
) -> list[tuple[str]]:
    return connection.execute(
        f"""select '"' || replace({column}, '"', '""') || '"' from {catalog}
        where database_name = 'draft' and schema_name {schema}"""
    ).fetchall()
