"""mmarp inside a project of the user's, outside the checkout, gives the demo's own forecasts."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import duckdb
import pytest
from hatchling.builders.wheel import WheelBuilder
from warehouse_builds import (
    DEMO,
    ROOT,
    WITHOUT_DBT_TESTS,
    build,
    home_with_scores,
    install_packages,
    query,
    try_build,
    write_files,
)

from mmarp.project import project_files

TOTALS = """select method, count(*), round(sum(abs(forecast_return)), 9), sum(epoch(cutoff_at))
    from {} group by all order by all"""
# Its names are also those of mmarp's models, seeds and macros.
HOST = {
    "dbt_project.yml": "name: desk\nprofile: desk\nvars: {own_var: 1}",
    "profiles.yml": "desk: {target: a, outputs: {a: {type: duckdb, path: desk.db, threads: 4}}}",
    "models/assets.sql": "select 'mine' as owner",
    "models/raw_prices.sql": "select 'mine' as owner",
    "models/experiments.sql": "select 'mine' as owner",
    "models/calls.sql": "from {{ ref('mmarp', 'forecasts') }}",
    "seeds/column_aliases.csv": "old,new\na,b\n",
    "macros/clamp.sql": "{% macro clamp(value, limit) %}0{% endmacro %}",
}
FAR_FROM_UTC = {"TZ": "America/Los_Angeles"}


def in_host(project, sql):
    with duckdb.connect(project / "desk.db") as connection:
        return connection.execute(sql).fetchall()


def mmarp(project, *arguments, **environment):
    command = [Path(sys.executable).with_name("mmarp"), *arguments]
    environment = os.environ | {name: str(value) for name, value in environment.items()}
    run = subprocess.run(command, cwd=project, env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return run.stdout


@pytest.fixture
def home(tmp_path, demo_home):
    return home_with_scores(tmp_path / "home", demo_home)


def test_from_a_local_path_in_an_ordinary_profile(tmp_path, home, demo_home):
    project = write_files(tmp_path / "desk", HOST | {"packages.yml": f"packages: [local: {ROOT}]"})
    in_host(project, "create table metrics as select 'mine' as owner")
    install_packages(project)
    output = build(home, project=project, env=FAR_FROM_UTC)

    assert "Strongest new forecasts" in output and "fictional" in output
    assert in_host(project, TOTALS.format("calls")) == query(demo_home, TOTALS.format("forecasts"))
    assert in_host(project, "from assets union all from metrics") == [("mine",)] * 2
    assert "doc.mmarp.__overview__" not in (home / "target/manifest.json").read_text()
    assert not (home / "mmarp.duckdb").exists()
    places = {"MMARP_HOME": home, "MMARP_DATABASE": project / "desk.db"}
    assert "Quivelon Robotics" in mmarp(project, "sql", "assets", **places)
    assert "neutral" in mmarp(project, "explain", "QVLN", **places)
    mmarp(project, "report", **places)
    assert "Nothing is new" in mmarp(project, "plan", **places)

    off = "{mmarp: {+enabled: false}}"
    without = {"dbt_project.yml": f"name: desk\nprofile: desk\nmodels: {off}\nexposures: {off}"}
    (project / "models/calls.sql").unlink()
    assert "forecasts" not in build(home, command="run", project=write_files(project, without))


def test_from_a_git_url_and_from_the_hosts_own_tables(tmp_path, home, demo_home):
    clone = tmp_path / "clone"
    for file in project_files(ROOT):
        (clone / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(ROOT / file, clone / file)
    for step in ("init -b main", "add .", "-c user.name=t -c user.email=t@example.com commit -m t"):
        subprocess.run(["git", *step.split()], cwd=clone, check=True, capture_output=True)
    files = {
        "packages.yml": f"packages: [{{git: '{clone.as_uri()}', revision: main}}]",
        "models/sources.yml": "sources: [{name: vendor, tables: [name: news, name: posts]}]",
        "models/listed.sql": f"from '{DEMO}/assets.csv'",
        "models/bars.sql": f"""from read_csv('{DEMO}/prices/*', union_by_name = true)
            union all by name select 'QVLN' as symbol, date '2024-01-02' as date, -1 as close""",
    }
    project = write_files(tmp_path / "desk", HOST | files)
    in_host(
        project,
        f"""create schema vendor; create table vendor.news as from '{DEMO}/news/*.csv';
        create table vendor.posts as from '{DEMO}/tweets/*.csv'""",
    )
    install_packages(project)
    tables = {
        "assets_table": "ref('listed')",
        "prices_table": "ref('bars')",
        "news_table": "source('vendor', 'news')",
        "tweets_table": "source('vendor', 'posts')",
    }
    output = build(home, *WITHOUT_DBT_TESTS, project=project, env=FAR_FROM_UTC, **tables)

    assert " 0 new prompts" in output and "fictional" not in output
    assert in_host(project, TOTALS.format("calls")) == query(demo_home, TOTALS.format("forecasts"))
    faults = "select source_file, reason from main_mmarp.rejected_rows where not is_routine"
    assert in_host(project, faults) == [("bars", "zero or negative price")]
    assert (home / "issued/desk").is_dir()
    stale = try_build(home, "freshness", command="source", project=project, **tables)
    assert "ERROR STALE freshness of dataset.prices" in stale.output
    refusal = try_build(home, project=project, prices_table="bars")
    assert "Write it as ref('model')" in refusal.output


def test_a_project_from_a_wheel_has_its_own_experiments_and_follows_upgrades(
    tmp_path, home, demo_home
):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    site, project = tmp_path / "site", tmp_path / "mine"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
    installed = site / "mmarp/project_files"
    assert project_files(installed) == project_files(ROOT)
    assert (site / "mmarp/preflight/headlines.csv").exists()
    mmarp(tmp_path, "init", "mine", PYTHONPATH=site)

    seed = project / "seeds/experiments.csv"
    seed.write_text(seed.read_text().replace("\nforecast,", "\nours,"))
    write_files(project, {"models/calls.sql": HOST["models/calls.sql"]})
    write_files(installed, {"models/forecasts/added_later.sql": "select 2 as version"})
    install_packages(project)
    build(home, project=project, env={"PYTHONPATH": str(site)}, experiments=["ours"])

    assert query(home, TOTALS.format("calls")) == query(demo_home, TOTALS.format("forecasts"))
    assert query(home, "select distinct experiment, version from calls, added_later") == [
        ("ours", 2)
    ]
    places = {"MMARP_HOME": home, "PYTHONPATH": site}
    assert "QVLN" in mmarp(project, "sql", "analyses/next_forecasts.sql", **places)
    assert "neutral" in mmarp(project, "explain", "QVLN", **places)
    assert query(home, "select schema from (show all tables) where name = 'prompts'") == [("main",)]
    assert "Nothing is new" in mmarp(project, "plan", "--vars", "{experiments: [ours]}", **places)
