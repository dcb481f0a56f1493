"""A setting that cannot be meant as it is written stops the build, and says what was meant."""

import pytest
import yaml
from warehouse_builds import ROOT, WITHOUT_DBT_TESTS, build, try_build, write_files

from mmarp.warehouse.var_checks import setting_problems


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ("{data-dir: x}", "There is no var data-dir. Did you mean data_dir?"),
        ("{symbols: a,b}", "Write a list in brackets"),
        ("{data_dir:x}", "a space after each colon"),
    ],
)
def test_mistyped_vars(given, words):
    [problem] = setting_problems(ROOT, yaml.safe_load(given))
    assert words in problem


def test_a_project_may_have_vars_of_its_own_but_no_slips(tmp_path):
    files = {
        "dbt_project.yml": "name: mmarp\nprofile: mmarp\n"
        "vars: {desk: a, start-date: b, symbols: [7203, 'ON']}",
        "models/own.sql": "select '{{ var('desk') }}', {{ var(\"size\", 1) }}",
        "seeds/personas.csv": "population;persona;weight\r\nmarket;all;0,5\r\n",
    }
    slip, lacking, seed = setting_problems(write_files(tmp_path, files), {"size": 2})
    assert "Did you mean start_date?" in slip
    assert "horizons" in lacking and "run mmarp init in a new folder" in lacking
    assert seed.startswith("seeds/personas.csv is separated by semicolons")


def test_an_unknown_var_stops_dbt_before_it_builds_anything(tmp_path):
    result = try_build(tmp_path, **{"data-dir": "x"})
    assert result.code != 0
    assert "Did you mean data_dir?" in result.output
    assert "START" not in result.output
    assert "Traceback" not in result.output


def test_every_wrong_value_is_reported_at_once(tmp_path):
    experiments = ["it's", "nowcast", "nowcast_135m"]
    wrong = {"symbols": [True], "use_adjusted_close": "ture", "horizons": [1, 2.5], "model": "any"}
    result = try_build(
        tmp_path, *WITHOUT_DBT_TESTS, experiments=experiments, baselines=["magic"], **wrong
    )
    for words in ("Put quotes around", "must be true or false", "whole numbers of days"):
        assert words in result.output
    assert result.code != 0
    assert "The var experiments names it's, which is not in seeds/experiments.csv" in result.output
    assert "The var baselines names magic" in result.output
    assert "The var model makes nowcast and nowcast_135m the same experiment" in result.output


def test_a_missing_folder_gets_one_short_error(tmp_path):
    result = try_build(tmp_path, *WITHOUT_DBT_TESTS, data_dir=tmp_path / "nowhere")
    assert result.code != 0
    assert "nowhere" in result.output
    assert "with 1 error" in result.output
    assert "Traceback" not in result.output


def test_a_tilde_is_the_users_home(tmp_path):
    build(tmp_path, "--select", "personas", env={"HOME": str(tmp_path), "MMARP_HOME": "~/x"})
    assert (tmp_path / "x/build/mmarp.duckdb").exists()
    assert not (ROOT / "~").exists()
