"""Finds the dbt project's files, and starts a user's own project from them."""

import shutil
from pathlib import Path

from mmarp.errors import MmarpError

ALIASES_SEED = "seeds/column_aliases.csv"
# pyproject.toml puts the same paths into the wheel.
PROJECT_PATHS = (
    "dbt_project.yml",
    "profiles.yml",
    "analyses",
    "examples/demo",
    "macros",
    "models",
    "python_models",
    "seeds",
    "tests/data_tests",
)

_GITIGNORE = ".venv/\n__pycache__/\nlogs/\ntarget/\n/warehouse/\n.user.yml\n"
_README = """\
# A market forecast with mmarp

This dbt project is yours to change. It starts on the fictional market in `examples/demo/`.

```sh
mmarp plan                          # what a build would score, and how long it would take
dbt build                           # publishes warehouse/mmarp.duckdb
mmarp sql latest_forecasts
mmarp report
```

For your own data, set `data_dir` in `dbt_project.yml`. Experiments and prompts are in `seeds/`,
and queries to start from in `analyses/`. `mmarp --help` lists the other commands.
"""


def shipped_project() -> Path:
    """The files inside the installed package, or the checkout of an editable install."""
    package = Path(__file__).parent
    packaged = package / "project_files"
    return packaged if packaged.is_dir() else package.parents[1]


def is_project(folder: Path) -> bool:
    return (folder / ALIASES_SEED).is_file()


def nearest_project() -> Path:
    """The user's own project when run from its folder, else the shipped one."""
    return Path.cwd() if is_project(Path.cwd()) else shipped_project()


def project_files(project: Path) -> list[Path]:
    """Relative to `project`."""
    roots = [project / name for name in PROJECT_PATHS]
    return sorted(
        path.relative_to(project)
        for root in roots
        for path in (root, *root.rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts
    )


def start_project(folder: Path) -> None:
    """Writes nothing if a project file is in the way. A README or .gitignore is left as it is."""
    source = shipped_project()
    files = project_files(source)
    folders = {parent for file in files for parent in file.parents}
    taken = [file for file in files if (folder / file).exists() or (folder / file).is_symlink()]
    taken += [parent for parent in folders if (folder / parent).is_file()]
    if taken:
        raise MmarpError(
            f"{folder / taken[0]} exists, and init never overwrites. Give a new folder."
        )
    for file in files:
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source / file, folder / file)
    for name, text in ((".gitignore", _GITIGNORE), ("README.md", _README)):
        if not (folder / name).exists():
            (folder / name).write_text(text, encoding="utf-8")
