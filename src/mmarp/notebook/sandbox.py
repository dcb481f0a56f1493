"""Runs the project's SQL models without dbt, each when another first refers to it."""

import re
from collections.abc import Callable
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Any, NoReturn

import jinja2
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from mmarp.project import is_clone, seed_file, shipped_project

_MACRO = re.compile(r"\{% macro (\w+)\(.*?endmacro %\}", re.DOTALL)
_JINJA = jinja2.Environment(extensions=["jinja2.ext.do"])
_compiled = cache(_JINJA.from_string)


class _Returned(Exception):
    """How a dbt macro gives a value that is not text."""


class Sandbox:
    def __init__(
        self, connection: DuckDBPyConnection, project: Path, values: dict[str, Any]
    ) -> None:
        self.connection, self._project = connection, project
        self._models = project if is_clone(project) else shipped_project()
        self._built: set[str] = set()
        self._context: dict[str, Any] = {
            macro[1]: self._macro(macro[1], macro[0])
            for file in self._models.glob("macros/*.sql")
            for macro in _MACRO.finditer(file.read_text(encoding="utf-8"))
        }
        self._context |= {
            "ref": self.ref,
            "var": values.__getitem__,
            "config": lambda **_: "",
            "return": _return,
            "run_started_at": datetime.now(UTC),
        }

    def supply(self, name: str, rows: DuckDBPyRelation) -> None:
        """In place of the model of that name."""
        rows.create(name)
        self._built.add(name)

    def ref(self, name: str) -> str:
        if name not in self._built:
            self.supply(name, self._rows_of(name))
        return name

    def table(self, name: str) -> DuckDBPyRelation:
        return self.connection.table(self.ref(name))

    def _rows_of(self, name: str) -> DuckDBPyRelation:
        for model in self._models.glob(f"models/*/{name}.sql"):
            template = _compiled(model.read_text(encoding="utf-8"))
            return self.connection.sql(template.render(self._context))
        return self.connection.read_csv(str(seed_file(self._project, name)))

    def _macro(self, name: str, source: str) -> Callable[..., Any]:
        def call(*arguments: Any, **named: Any) -> Any:
            try:
                module = _compiled(source).make_module(self._context)
                return getattr(module, name)(*arguments, **named)
            except _Returned as returned:
                return returned.args[0]

        return call


def _return(value: Any) -> NoReturn:
    raise _Returned(value)
