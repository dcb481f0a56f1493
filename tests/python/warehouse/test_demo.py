"""The default build, on the real model."""

import importlib.util
import json
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pandas as pd
import pytest
from warehouse_builds import DEMO, ROOT, build, frame, home_with_scores, query, rewrite_demo

import mmarp
from mmarp.scoring import DEFAULT_MODEL
from mmarp.scoring.planning.tokens import PromptTokenizer
from mmarp.scoring.planning.tree import build_tree

FORECASTS = "from forecasts order by experiment, method, symbol, trading_date"


def test_the_committed_demo_is_what_its_generator_writes(tmp_path):
    spec = importlib.util.spec_from_file_location("make_demo", DEMO.parent / "make_demo.py")
    generator = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(generator)
    generator.make_demo(tmp_path)

    def contents(folder):
        return {f.relative_to(folder): f.read_bytes() for f in folder.rglob("*") if f.is_file()}

    assert contents(tmp_path) == contents(DEMO)


def test_the_planted_effect_is_found_out_of_sample(demo_home):
    ratios = query(
        demo_home, "select mse / zero_mse from metrics where method = 'mmarp' and split = 'test'"
    )
    assert len(ratios) == 3
    assert max(ratios)[0] < 0.9
    assert query(demo_home, "select is_fictional from dataset") == [(True,)]


def test_curves_slope_the_right_way(demo_home):
    [(share,)] = query(
        demo_home,
        "select min(least(demand_right_slope_share, supply_right_slope_share)) "
        "from simulation_quality",
    )
    assert share >= 0.95


def test_each_asset_has_a_next_forecast_which_is_issued(demo_home):
    latest = query(demo_home, "select trading_date::text, actual_return from latest_forecasts")
    assert latest == [("2025-07-01", None)] * 7
    assert query(demo_home, "select count(*) from issued_forecasts where method = 'mmarp'") == [
        (7,)
    ]


def test_scenarios_move_the_forecast_their_way(demo_home):
    effects = dict(query(demo_home, "select scenario, effect_bps from scenario_results"))
    assert effects["fire"] < min(effects["takeover"], 0)


def test_a_story_takes_at_most_60_tree_tokens(demo_home):
    prompts = query(
        demo_home,
        """select preface || question, reply, options from agent_prompts
        inner join assets using (symbol) where asset_class = 'stock' group by all""",
    )
    tokenizer = PromptTokenizer(DEFAULT_MODEL)
    texts = [tokenizer.render(message, reply) for message, reply, _ in prompts]
    tree = build_tree(tokenizer.continuations(texts, [options for *_, options in prompts]))
    assert len(tree.tokens) / (len(prompts) / 3) < 60


def test_a_rebuild_from_shuffled_files_in_tokyo_is_the_same_and_needs_no_model(demo_home, tmp_path):
    shuffled = rewrite_demo(tmp_path / "data", lambda rows: rows.sample(frac=1, random_state=1))
    home = home_with_scores(tmp_path / "home", demo_home)
    # Importing torch fails, and so would any request to the hub.
    (tmp_path / "torch.py").write_text("raise SystemError('torch was imported')")
    env = {"TZ": "Asia/Tokyo", "PYTHONPATH": str(tmp_path), "HF_HUB_OFFLINE": "1"}
    output = build(home, "--full-refresh", data_dir=shuffled, env=env)
    assert ": 0 new prompts to score" in output
    assert "fictional" in output
    pd.testing.assert_frame_equal(frame(home, FORECASTS), frame(demo_home, FORECASTS), rtol=1e-9)


def test_sql_scores_the_warehouses_own_prompt_from_the_store(demo_home, tmp_path):
    home = home_with_scores(tmp_path, demo_home)
    shutil.copy(demo_home / "mmarp.duckdb", home)
    parts = set(home.glob("scores/*/*.parquet"))
    with mmarp.connect(home) as connection:
        [(gap, rows)] = connection.sql("""
            select max(abs(probability - option_probability(
                question, reply, options[1], options[2]
            ))), count(*)
            from agent_prompts join story_probabilities
                using (experiment, symbol, trading_date, story, role, price_offset)
        """).fetchall()
    assert rows > 2048
    assert gap < 1e-12
    assert parts == set(home.glob("scores/*/*.parquet"))


def test_sql_scores_new_prompts_once_and_passes_nulls(demo_home, tiny_model, tmp_path):
    shutil.copy(demo_home / "mmarp.duckdb", tmp_path)
    sql = """
        select option_probability(message, 'It is worth', ' more', ' less')
        from (values (1, 'Shares rose.'), (2, null), (3, 'Sales fell.'), (4, 'Shares rose.'))
            as t(number, message)
        order by number
    """
    with mmarp.connect(tmp_path, model=tiny_model) as connection:
        (rose,), (missing,), (fell,), (again,) = first = connection.sql(sql).fetchall()
        assert connection.sql(sql).fetchall() == first
        with pytest.raises(duckdb.Error, match="read-only"):
            connection.execute("delete from forecasts")
    assert 0 < rose == again < 1
    assert fell != rose
    assert missing is None
    assert duckdb.sql(f"select count(*) from '{tmp_path}/scores/*/*.parquet'").fetchall() == [(2,)]


def test_lineage_leads_from_a_forecast_to_its_source_lines(demo_home):
    rows = query(demo_home, "select source_texts, len(prompts) from forecast_lineage")
    assert len(rows) == query(demo_home, "select count(*) from equilibria")[0][0]
    assert all(prompts == 3 * len(texts) for texts, prompts in rows)
    headlines = (DEMO / "news/headlines.csv").read_text().splitlines()
    texts = [text for found, _ in rows for text in found if text["source_file"].startswith("news")]
    assert len(texts) > 200
    assert all(text["text"] in headlines[text["source_line"] - 1] for text in texts)


def test_every_published_table_and_column_is_described(demo_home):
    undescribed = query(
        demo_home,
        """
        select table_name, column_name from duckdb_columns()
        where database_name = 'mmarp' and coalesce(comment, '') = ''
        union all
        select table_name, null from duckdb_tables()
        where database_name = 'mmarp' and (coalesce(comment, '') = '' or schema_name = 'internal')
        """,
    )
    assert undescribed == []


def test_docs_describe_every_model_and_lead_from_files_to_metrics(tmp_path):
    subprocess.run(
        [Path(sys.executable).with_name("dbt"), "parse", "--target-path", tmp_path, "--quiet"],
        cwd=ROOT,
        check=True,
    )
    manifest = json.loads((tmp_path / "manifest.json").read_text())
    models = [node for node in manifest["nodes"].values() if node["resource_type"] == "model"]
    assert [model["name"] for model in models if not model["description"]] == []

    upstream, waiting = set(), ["model.mmarp.metrics"]
    while waiting:
        parents = set(manifest["parent_map"][waiting.pop()]) - upstream
        upstream |= parents
        waiting += parents
    files = {name.rpartition(".")[2] for name in upstream if name.startswith("source.")}
    assert files == {"assets", "prices", "price_fixes", "news", "tweets", "signals"}
