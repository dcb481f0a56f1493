"""Refuses a mistyped var or seed before dbt builds anything, which dbt itself would not."""

import re
from pathlib import Path
from typing import Any

from mmarp.errors import nearest
from mmarp.project import declared_vars, is_clone, project_settings, shipped_project

_OWN_VAR = re.compile(r"""var\(\s*["']([^"']+)""")
_OWN_FOLDERS = ("models", "python_models", "macros", "analyses", "seeds", "tests", "dbt_packages")


def setting_problems(project: Path, given: dict[str, Any]) -> list[str]:
    """`given` are the vars of the command line."""
    # A host's vars and seeds are its own business. mmarp plan runs it under our profile.
    if project_settings(project).get("profile") != "mmarp":
        return []
    declared, known = declared_vars(project), declared_vars(shipped_project())
    values = declared | given
    lacking = [name for name in known if name not in values]
    unknown = [name for name in values if name not in known]
    if unknown:
        known |= dict.fromkeys(_used_by_own_models(project))
    problems = [_unknown(name, values[name], list(known)) for name in unknown if name not in known]
    # A package's vars have defaults, but a copy of the project must declare them all.
    if lacking and is_clone(project):
        problems.append(
            f"dbt_project.yml lacks the vars {', '.join(lacking)}. If an older mmarp made this "
            "project, run mmarp init in a new folder, and bring over the values of your vars, your "
            "seed rows and warehouse/."
        )
    return problems + [
        f"seeds/{seed.name} is separated by semicolons. Save it with commas between its cells, "
        "and points in its numbers."
        for seed in sorted(project.glob("seeds/*.csv"))
        if re.match(rb"[^,\n]*;", seed.read_bytes())
    ]


def _used_by_own_models(project: Path) -> list[str]:
    nested = (file for folder in _OWN_FOLDERS for file in (project / folder).rglob("*"))
    files = (
        file for file in (*project.iterdir(), *nested) if file.suffix in (".sql", ".yml", ".yaml")
    )
    return [name for file in files for name in _OWN_VAR.findall(file.read_text("utf-8"))]


def _unknown(name: Any, value: Any, known: list[str]) -> str:
    form = " Write a list in brackets, and a space after each colon: {symbols: [A, B]}."
    return f"There is no var {name}. {nearest(str(name), known)}{form if value is None else ''}"
