"""Finds the dbt package's files, and those that a user's project has in their place."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pyarrow as pa

DEMO = "examples/demo"
ALIASES_SEED = "seeds/column_aliases.csv"
# pyproject.toml puts the same paths into the wheel.
PROJECT_PATHS = (
    "dbt_project.yml",
    "profiles.yml",
    "analyses",
    DEMO,
    "macros",
    "models",
    "python_models",
    "seeds",
    "tests/data_tests",
)
# For running the models on a day of our own making, whatever a project says of its dataset.
NO_DATASET_VARS: dict[str, Any] = {
    "symbols": [],
    "baselines": [],
    "use_adjusted_close": False,
    **dict.fromkeys(["start_date", "end_date", "scoring_start", "validation_start", "test_start"]),
    **{f"{part}_table": None for part in ("assets", "prices", "news", "tweets", "signals")},
}


def shipped_project() -> Path:
    """The files inside the installed package, or the checkout of an editable install."""
    package = Path(__file__).parent
    packaged = package / "project_files"
    return packaged if packaged.is_dir() else package.parents[1]


def is_project(folder: Path) -> bool:
    """A clone, or a project that has mmarp as a package."""
    marks = ("macros/agents.sql", "dbt_packages/mmarp")
    return any((folder / mark).exists() for mark in marks)


def nearest_project() -> Path:
    """The user's own project when run from its folder, else the shipped one."""
    return Path.cwd() if is_project(Path.cwd()) else shipped_project()


def nearest_file(project: Path, name: str) -> Path:
    """The project's own, or else the package's."""
    return project / name if (project / name).exists() else shipped_project() / name


def project_settings(project: Path) -> dict[str, Any]:
    import yaml

    return yaml.load((project / "dbt_project.yml").read_bytes(), yaml.CSafeLoader)


def is_clone(project: Path) -> bool:
    """Whether mmarp's models are the project's own, and not a package's."""
    return project_settings(project)["name"] == "mmarp"


def declared_vars(project: Path) -> dict[str, Any]:
    """Those of its dbt_project.yml that reach mmarp."""
    settings = project_settings(project)
    values = settings.get("vars") or {}
    # A mapping is the scope of a project or package.
    own = (values.get(settings["name"]) or {}) | (values.get("mmarp") or {})
    return {name: value for name, value in values.items() if not isinstance(value, dict)} | own


def seed_file(project: Path, name: str) -> Path:
    """The one that a build of `project` takes. A host's seed may only share the name."""
    is_own = is_clone(project) or name in (declared_vars(project).get("own_seeds") or [])
    return (project if is_own else shipped_project()) / "seeds" / f"{name}.csv"


def dataset_folder(data_dir: str) -> Path:
    return Path(data_dir).expanduser() if data_dir else shipped_project() / DEMO


def aliases_of(project: Path, shipped: pa.Table | None = None) -> pa.Table:
    """The package's names for columns, which grow with its versions, and the project's own."""
    import pyarrow as pa
    from pyarrow import csv

    shipped = csv.read_csv(shipped_project() / ALIASES_SEED) if shipped is None else shipped
    types = csv.ConvertOptions(column_types=shipped.schema, include_columns=shipped.column_names)
    own = csv.read_csv(seed_file(project, "column_aliases"), convert_options=types)
    both = pa.concat_tables([shipped, own])
    return both.group_by(both.column_names, use_threads=False).aggregate([])


def project_files(project: Path) -> list[Path]:
    """Relative to `project`."""
    roots = [project / name for name in PROJECT_PATHS]
    return sorted(
        path.relative_to(project)
        for root in roots
        for path in (root, *root.rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts
    )
