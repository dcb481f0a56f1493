"""The project reads as the method: stages in order, a short chain, and everything described."""

import json
import re
import tomllib
from functools import cache

import pytest
import yaml
from warehouse_builds import ROOT, build, query

from mmarp.published import LARGEST_RETURN
from mmarp.whatif import NEUTRAL

PROJECT = yaml.safe_load((ROOT / "dbt_project.yml").read_text())
STAGES = [name for name in PROJECT["models"]["mmarp"] if not name.startswith("+")]
WITH_UNIT_TESTS = {"MMARP_UNIT_TESTS": "1"}
METHOD = [
    ("contexts", "token_probabilities"),
    ("price_grids", "token_probabilities"),
    ("token_probabilities", "response_curves"),
    ("response_curves", "equilibria"),
    ("equilibria", "calibrations"),
    ("calibrations", "forecasts"),
    ("forecasts", "metrics"),
]


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    """With every optional part enabled."""
    home = tmp_path_factory.mktemp("parsed")
    build(home, command="parse", env=WITH_UNIT_TESTS, baselines=["words", "lstm"])
    manifest = json.loads((home / "target/manifest.json").read_text())
    assert not manifest["disabled"]
    nodes = manifest["nodes"]
    found = {node["name"]: node for node in nodes.values() if node["resource_type"] == "model"}
    for node in found.values():
        parents = node["depends_on"]["nodes"]
        node["parents"] = [nodes[key]["name"] for key in parents if key.startswith("model.")]
    return found


def test_a_model_refers_only_to_its_own_stage_or_an_earlier_one(models):
    place = {name: STAGES.index(node["fqn"][1]) for name, node in models.items()}
    for name, node in models.items():
        assert [parent for parent in node["parents"] if place[parent] > place[name]] == [], name
    assert len({node["docs"]["node_color"] for node in models.values()}) == len(STAGES)


def test_at_most_24_models_lead_in_a_row_to_metrics(models):
    @cache
    def chain(name):
        return (*max(map(chain, models[name]["parents"]), key=len, default=()), name)

    assert len(chain("metrics")) <= 24, chain("metrics")


def test_optional_models_are_disabled_unless_their_own_name_is_chosen(tmp_path):
    build(
        tmp_path, command="parse", env=WITH_UNIT_TESTS, baselines="zero, keywords,fin_transformer"
    )
    disabled = json.loads((tmp_path / "target/manifest.json").read_text())["disabled"]
    optional = ("word_samples", "word_readings", "deep_samples", "deep_forecasts")
    assert set(disabled) == {f"model.mmarp.int_{name}" for name in optional}


def test_the_tag_method_is_the_diagram(models):
    tagged = {name for name, node in models.items() if "method" in node["tags"]}
    assert tagged == {name for edge in METHOD for name in edge}
    assert all(parent in models[child]["parents"] for parent, child in METHOD)


def test_each_model_opens_with_its_grain_and_has_a_description(models):
    for name, node in models.items():
        assert re.match(r'(-- |""")(One row|No rows|A function)', node["raw_code"]), name
        assert node["description"], name


def test_python_models_name_the_package_in_each_ref():
    """The macro ref does that for SQL. Without it, a host's model of that name would be taken."""
    for file in ROOT.glob("python_models/*/*.py"):
        assert not re.search(r'dbt\.ref\((?!\s*"mmarp", )', file.read_text()), file


def test_the_manual_lists_every_table_of_main(demo_home):
    manual = (ROOT / "docs/sql.md").read_text()
    tables = query(demo_home, "select name from (show all tables) where schema = 'main'")
    assert len(tables) > 15
    assert [name for (name,) in tables if f"`{name}`" not in manual] == []


def test_every_described_column_exists(models, demo_home):
    tables = dict(query(demo_home, "select name, column_names from (show all tables)"))
    for name in tables.keys() & models.keys():
        assert set(models[name]["columns"]) <= set(tables[name]), name


def test_files_that_must_agree_do(models):
    assert not (ROOT / "profiles.yml").is_symlink()
    assert (ROOT / "profiles.yml").read_text() == (ROOT / "profiles/profiles.yml").read_text()
    macros = "".join(file.read_text() for file in ROOT.glob("macros/*.sql"))
    assert f"neutral_headline() -%}} '{NEUTRAL}' " in macros
    assert f"largest_return() -%}} {LARGEST_RETURN} " in macros
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert models["raw_assets"]["config"]["meta"]["version"] == version
