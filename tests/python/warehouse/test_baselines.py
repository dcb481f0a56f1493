"""Baselines that write text or train, in a project whose seed points at a local chat server."""

import shutil

import pytest
from loopback_server import serve
from warehouse_builds import ROOT, WITHOUT_DBT_TESTS, build, query

KEY = "a-secret-key"


def chat(request):
    asked = request.body["messages"][-1]["content"]
    answer = "I cannot say." if "ORV" in asked else "-2.5%" if "QVLN" in asked else "+5000%"
    return 200, {"choices": [{"message": {"content": answer}}]}


@pytest.fixture(scope="module")
def built(tmp_path_factory, tiny_model):
    project = tmp_path_factory.mktemp("project")
    for name in ("macros", "models", "python_models", "seeds", "tests/data_tests"):
        shutil.copytree(ROOT / name, project / name)
    for name in ("dbt_project.yml", "profiles.yml"):
        shutil.copy(ROOT / name, project)
    home = project / "home"
    with serve(chat) as server:
        with (project / "seeds/direct_models.csv").open("a") as seed:
            seed.write(f"chat,served-model,{server.url}/v1\n")
        outputs = [
            build(
                home,
                *WITHOUT_DBT_TESTS,
                *("--project-dir", project),
                env={f"MMARP_API_KEY_127_0_0_1_{server.url.split(':')[2]}": KEY},
                model=tiny_model,
                experiments=["forecast", "nowcast_summary"],
                baselines=baselines,
                symbols=["ORV", "QVLN", "TESSITE"],
                start_date="2025-04-21",
                end_date="2025-06-13",
                validation_start="2025-05-27",
                test_start="2025-06-09",
            )
            for baselines in (["chat"], ["chat", "direct", "lstm"])
        ]
    return home, outputs, server.requests


def test_answers_are_parsed_bounded_or_counted_as_unparsable(built):
    sql = """select distinct symbol, forecast_return, status from forecasts
        where method = 'chat' and documents > 0 order by 1"""
    assert query(built[0], sql) == [
        ("ORV", 0, "unparsable"),
        ("QVLN", -0.025, "ok"),
        ("TESSITE", 0.25, "bounded"),
    ]
    sql = "select distinct coverage from metrics where method = 'chat' and asset_class = 'fx'"
    assert query(built[0], sql) == [(0,)]


def test_no_answer_is_paid_for_twice_and_the_key_is_kept_nowhere(built):
    home, (_, second), requests = built
    assert "served-model: 0 new answers" in second
    assert len({str(request.body) for request in requests}) == len(requests)
    assert requests[0].headers["Authorization"] == f"Bearer {KEY}"
    files = [file for file in home.rglob("*") if file.is_file()]
    assert not [file for file in files if KEY.encode() in file.read_bytes()]


def test_a_summary_replaces_the_texts(built):
    sql = """select context_text from contexts
        where experiment = 'nowcast_summary' and symbol = 'QVLN' and documents > 0"""
    contexts = query(built[0], sql)
    assert len(contexts) > 20
    assert not [text for (text,) in contexts if "Quivelon" in text]


def test_every_method_has_every_row_and_a_trained_one_trades_only_on_the_test_split(built):
    counts = dict(query(built[0], "select method, count(*) from forecasts group by 1"))
    assert set(counts) == {"mmarp", "zero", "chat", "direct", "lstm"}
    assert len(set(counts.values())) == 1
    sql = """select distinct experiment, split, status from forecasts
        where method = 'lstm' and is_tradable"""
    assert query(built[0], sql) == [("forecast", "test", "ok")]
