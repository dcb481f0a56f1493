"""The dbt-duckdb plugin that the profile names."""

from pathlib import Path
from typing import Any

from dbt.adapters.duckdb.plugins import BasePlugin
from duckdb import DuckDBPyConnection

from mmarp.warehouse.publishing import publish


class Plugin(BasePlugin):
    def update_connection_config(self, creds: Any, config: dict[str, Any]) -> None:
        self._build_folder = Path(creds.path).absolute().parent
        self._build_folder.mkdir(parents=True, exist_ok=True)

    def configure_connection(self, conn: DuckDBPyConnection) -> None:
        conn.create_function(
            "publish_database",
            lambda: publish(conn.cursor(), self._build_folder),
            [],
            "VARCHAR",
            side_effects=True,
        )
