import json
import re

import duckdb
import pytest
from warehouse_builds import query

from mmarp.asking.scores import StoredScorer
from mmarp.preflight.check import Finding
from mmarp.preflight.costs import scoring_cost
from mmarp.scoring import ScorerSpec


def table_of(out):
    """Each row's other cells, by its first two."""
    rows = [re.split(" {2,}", line) for line in out.splitlines()]
    return {tuple(row[:2]): row[2:] for row in rows}


def test_after_a_build_plan_finds_nothing_new_and_loads_no_model(cli, imports_of, demo_home):
    cli("init", ".")
    out, imported = imports_of("plan", MMARP_HOME=demo_home)
    [(model,)] = query(demo_home, "select model from experiment_settings")
    [(agent_prompts,)] = query(
        demo_home, "select count(distinct (question, reply)) from agent_prompts"
    )
    new, stored, *_ = table_of(out)["prompts", model]
    assert new == "0"
    assert int(stored.replace(",", "")) > agent_prompts
    assert "Nothing is new" in out
    assert not imported & {"torch", "transformers"}


def test_plan_counts_all_new_work_and_stores_nothing(cli, tmp_path, tiny_model, monkeypatch):
    project, home = tmp_path / "my project", tmp_path / "home"
    cli("init", project)
    home.mkdir()
    monkeypatch.chdir(project)
    values = {
        "model": tiny_model,
        "experiments": ["nowcast_summary"],
        "baselines": ["sentiment", "direct", "gpt_4o"],
        "symbols": ["TESSITE"],
        "start_date": "2025-06-24",
        "end_date": "2025-06-27",
    }
    result = cli("plan", "--vars", json.dumps(values), home=home)
    table = table_of(result.out)
    shown = result.out.partition("news/headlines.csv: 859 rows")[2].splitlines()
    assert shown[1:5] == [
        "  columns: published_at = published_at, text = text",
        "  zone: as written; a bare date ends in New York at the earliest",
        "  symbol: the column symbol, else none (general news)",
        "  > QVLN  2025-01-31 15:15 UTC  Brokers upgrade Quivelon as sales surge",
    ]
    # Four days with texts, each with five prices for two roles and one sentiment prompt.
    assert table["prompts", tiny_model][:2] == ["44", "0"]
    assert table["direct answers", tiny_model][:2] == ["4", "0"]
    assert table["direct answers", "gpt-4o"] == ["4", "0", "?", "?"]
    assert 0 < int(table["summaries", tiny_model][0]) <= 4
    assert "Expect about" in result.out
    assert not [*home.rglob("*.parquet"), *home.rglob("*.duckdb"), *project.glob("target")]


def test_a_sample_counts_nearly_the_tokens_of_the_whole(tiny_model, tmp_path, monkeypatch):
    spec, connection = ScorerSpec(tiny_model), duckdb.connect()
    prompts = connection.sql("""
        select n || ' ' || repeat('oil ', n % 37) as context_text, '' as asset_day,
            sha256(context_text) as context_hash, 'At ' || price || '?' as question,
            'It is' as reply, [' more'] as options
        from range(1000) as contexts (n), range(7, 9) as prices (price)
    """)
    pending = StoredScorer(spec, tmp_path).pending(connection, prompts, prompts)
    sampled = scoring_cost(spec, pending, is_probed=False)
    monkeypatch.setattr("mmarp.preflight.costs.SAMPLE_SIZE", pending.groups)
    whole = scoring_cost(spec, pending, is_probed=False)
    assert sampled.tokens == pytest.approx(whole.tokens, rel=0.05)
    assert sampled.seconds is None


def test_plan_needs_a_project_and_a_mapping_of_vars(cli):
    assert "mmarp init" in cli("plan").err
    cli("init", ".")
    result = cli("plan", "--vars", "data_dir=x")
    assert result.code == 1
    assert "YAML mapping" in result.err


def test_the_default_model_passes_the_check(cli):
    result = cli("check")
    assert result.code == 0, result.out
    assert "Pass" in result.out


def test_random_weights_fail_the_check(cli, tiny_model, tmp_path):
    result = cli("check", tiny_model, "--prompt-set", "paper")
    assert result.code == 3
    assert "prompt set paper" in result.out
    assert {("stock", "16"), ("fx", "16"), ("commodity", "16"), ("all", "48")} < {
        *table_of(result.out)
    }
    assert "Fail: it does not tell good news from bad" in result.out
    assert not list(tmp_path.iterdir())


def test_a_failed_dbt_model_gives_its_message_alone(cli, tiny_model):
    result = cli("check", tiny_model, "--prompt-set", "unheard of")
    assert result.code == 1
    assert "Error: These settings cannot be built:\n" in result.err
    assert "prompt_set is not in prompts.csv" in result.err


@pytest.mark.parametrize(("auc", "slopes", "faults"), [(0.95, 0.95, 0), (0.94, 1, 1), (1, 0.94, 1)])
def test_a_pass_needs_both_ranking_and_slopes(auc, slopes, faults):
    assert len(Finding("all", 48, auc, slopes, 1, 1).faults) == faults
