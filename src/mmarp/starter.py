"""Starts a user's own project, which has the installed version's models as a dbt package."""

import shutil
from pathlib import Path

import yaml

from mmarp.errors import MmarpError
from mmarp.project import ALIASES_SEED, DEMO, project_files, shipped_project

OWN_SEEDS = ["experiments", "prompts", "personas", "direct_models", "training_cutoffs"]
# packages.yml names the first, so that it holds no path of one machine. dbt reads the second.
_LINKS = (".mmarp", "dbt_packages/mmarp")
_COPY_MARK = "REPLACED_BY_MMARP_LINK"

_PROJECT = f"""\
name: my_market
profile: mmarp

flags:
  send_anonymous_usage_stats: false
  indirect_selection: buildable

# .mmarp/dbt_project.yml lists every var with its default.
vars:
  data_dir: {DEMO}  # your dataset's folder; null if it is all in tables
  experiments: [forecast]  # rows of seeds/experiments.csv
  own_seeds: [{", ".join(OWN_SEEDS)}, column_aliases]

# A view could not be published without the tables that it reads.
models:
  my_market:
    +materialized: table

seeds:
  my_market:
    +full_refresh: true
    column_aliases:
      +enabled: false  # mmarp adds this file's rows to its own
"""
_PACKAGES = """\
packages:
  - local: .mmarp  # the installed version's models; mmarp link makes it
"""
_GITIGNORE = (
    ".venv/\n__pycache__/\nlogs/\ntarget/\n/warehouse/\n.user.yml\n/.mmarp\ndbt_packages/\n"
)
_README = """\
# A market forecast with mmarp

This dbt project starts on the fictional market in `examples/demo/`.

```sh
mmarp plan                          # what a build would score, and how long it would take
dbt build --quiet                   # publishes warehouse/mmarp.duckdb
mmarp sql latest_forecasts
mmarp report
```

For your own data, set `data_dir` in `dbt_project.yml`. Experiments and prompts are in `seeds/`.
A model of yours in `models/` can read `ref('mmarp', 'forecasts')`, and is published too.

mmarp's own models come with the installed version. After cloning this project, or changing its
Python environment, run `mmarp link`.
"""


def start_project(folder: Path) -> None:
    """Writes nothing if a project file is in the way. A README or .gitignore is left as it is."""
    files = _starting_files(shipped_project())
    folders = {parent for file in files for parent in file.parents}
    wanted = [*files, *map(Path, _LINKS)]
    taken = [file for file in wanted if (folder / file).exists(follow_symlinks=False)]
    taken += [parent for parent in folders if (folder / parent).is_file()]
    if taken:
        raise MmarpError(
            f"{folder / taken[0]} exists, and init never overwrites. Give a new folder."
        )
    for name, text in ((".gitignore", _GITIGNORE), ("README.md", _README)):
        if not (folder / name).exists():
            files[Path(name)] = text.encode()
    for file, content in files.items():
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        (folder / file).write_bytes(content)
    link_models(folder)


def link_models(folder: Path) -> None:
    """A link follows upgrades by itself. Where Windows allows none, a copy has to do."""
    packages = folder / "packages.yml"
    if not packages.exists() or _LINKS[0] not in packages.read_text(encoding="utf-8"):
        raise MmarpError("This folder is no project from mmarp init. In any other, run: dbt deps")
    source, own = shipped_project(), folder / _LINKS[0]
    if own.exists() and not own.is_symlink() and not (own / _COPY_MARK).exists():
        raise MmarpError(f"{own} was not made by mmarp link, so it is left alone. Move it away.")
    for link in (folder / name for name in _LINKS):
        if link.is_symlink():
            link.unlink()
        shutil.rmtree(link, ignore_errors=True)
        link.parent.mkdir(exist_ok=True)
        try:
            link.symlink_to(source, target_is_directory=True)
        except OSError:
            for file in project_files(source):
                (link / file).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(source / file, link / file)
            (link / _COPY_MARK).touch()


def _starting_files(source: Path) -> dict[Path, bytes]:
    copied = [Path("profiles.yml"), *(Path(f"seeds/{name}.csv") for name in OWN_SEEDS)]
    copied += [file for file in project_files(source) if file.is_relative_to(DEMO)]
    seeds = yaml.safe_load((source / "seeds/_seeds.yml").read_bytes())["seeds"]
    types = [
        {"name": seed["name"], "description": seed["description"]}
        | {"config": {"column_types": seed["config"]["column_types"]}}
        for seed in seeds
        if seed["name"] in OWN_SEEDS
    ]
    described = yaml.safe_dump({"seeds": types}, sort_keys=False, default_flow_style=None)
    written = {
        "dbt_project.yml": _PROJECT,
        "packages.yml": _PACKAGES,
        "seeds/_seeds.yml": described,
        ALIASES_SEED: "file_kind,field,alias,preference\n",
    }
    files = {file: (source / file).read_bytes() for file in copied}
    return files | {Path(name): text.encode() for name, text in written.items()}
