"""Copies what analysts may see to a new file and swaps it in: they see a whole build or none."""

from collections.abc import Iterator
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import NamedTuple

from duckdb import ConstantExpression, DuckDBPyConnection

from mmarp.errors import MmarpError
from mmarp.files import replace_durably
from mmarp.home import DATABASE_NAME
from mmarp.sql import identifier

SCHEMAS = ("main", "details")
_DRAFTED = """
    select * from (
        select 'table' as kind, database_name, schema_name, table_name as name from duckdb_tables()
        union all select 'view', database_name, schema_name, view_name from duckdb_views()
        union select 'macro table', database_name, schema_name, function_name
        from duckdb_functions() where function_type = 'table_macro'
    )
    where database_name = 'draft'
"""


class Node(NamedTuple):
    """A model, seed or snapshot. An ephemeral model has no schema."""

    schema: str | None
    name: str
    parents: list[str]


def publish(connection: DuckDBPyConnection, build_folder: Path, nodes: dict[str, Node]) -> str:
    """Returns the line for the user."""
    built_at = dict(connection.sql("from mmarp.internal.builds").fetchall())
    wanted = {key: node[:2] for key, node in nodes.items() if node.schema in SCHEMAS}
    kept = {wanted[key] for key in up_to_date(nodes, built_at) if key in wanted}
    if ("main", "forecasts") not in kept:
        raise MmarpError(
            "Nothing was published, as forecasts is not up to date. Pass the --vars of the build, "
            "or run: dbt build --select +forecasts"
        )
    draft = build_folder / "publishing.duckdb"
    for leftover in build_folder.glob(f"{draft.name}*"):
        leftover.unlink()
    _copy(connection, draft, kept)
    published = build_folder.parent / DATABASE_NAME
    replace_durably(draft, published)
    if left := len(wanted) - len(kept):
        return f"Published {published}, without the {left} tables that are not up to date."
    return f"Published {published}. Start with: mmarp sql latest_forecasts"


def up_to_date(nodes: dict[str, Node], built_at: dict[str, datetime]) -> set[str]:
    """Those that were built from their parents as these are now."""

    def parents_of(key: str) -> Iterator[str]:
        for parent in nodes[key].parents:
            if parent in nodes:
                yield from [parent] if nodes[parent].schema else parents_of(parent)

    @cache
    def is_current(key: str) -> bool:
        return key in built_at and all(
            is_current(parent) and built_at[parent] <= built_at[key] for parent in parents_of(key)
        )

    return set(filter(is_current, nodes))


def _copy(connection: DuckDBPyConnection, draft: Path, kept: set[tuple[str | None, str]]) -> None:
    connection.execute(f"attach {ConstantExpression(str(draft))} as draft")
    try:
        connection.execute("copy from database mmarp to draft (schema)")
        schemas = "select schema_name from duckdb_schemas() where database_name = 'draft'"
        for (schema,) in connection.execute(schemas).fetchall():
            if schema not in SCHEMAS:
                connection.execute(f"drop schema draft.{identifier(schema)} cascade")
        for kind, _, schema, name in connection.execute(_DRAFTED).fetchall():
            path = f"{schema}.{identifier(name)}"
            if (schema, name) not in kept:
                connection.execute(f"drop {kind} draft.{path}")
            elif kind == "table":
                connection.execute(f"insert into draft.{path} from mmarp.{path}")
        # Unlike a detach, a checkpoint reports a full disk.
        connection.execute("checkpoint draft")
    finally:
        connection.execute("detach draft")
