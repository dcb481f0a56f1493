import csv
import io
import json
import re

import pytest
from warehouse_builds import ROOT, query

ANALYSES = sorted((ROOT / "analyses").glob("*.sql"))


def test_a_table_name_a_query_a_file_and_stdin_agree(cli, demo_home, tmp_path):
    (tmp_path / "q.sql").write_text("-- Saved on Windows\r\nfrom {{ ref('assets') }};", "utf-8-sig")
    results = [
        cli("sql", *source, home=demo_home, stdin="from assets")
        for source in (["assets"], ["select * from assets"], ["q.sql"], [])
    ]
    assert len(set(results)) == 1
    assert "Quivelon Robotics" in results[0].out
    assert "fictional" in results[0].err


@pytest.mark.parametrize("columns", [60, 100])
def test_a_table_fits_the_terminal_with_every_column(cli, demo_home, monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    out = cli("sql", "latest_forecasts", home=demo_home).out
    assert max(map(len, out.splitlines())) <= columns
    assert {row[0] for row in query(demo_home, "describe latest_forecasts")} < set(out.split())


def test_a_table_keeps_its_order_and_says_when_there_is_more(cli, demo_home):
    sql = "select range, range / 3 as third from range(5) order by 1 desc"
    *shown, _, more = cli("sql", sql, "--max-rows", "2", home=demo_home).out.splitlines()
    assert [line.split() for line in shown] == [["range", "third"], ["4", "1.3333"], ["3", "1.0"]]
    assert "first 2 rows" in more


@pytest.mark.parametrize("sql", ["describe assets", "show tables", "explain from assets"])
def test_statements_that_are_no_select_are_shown_too(cli, demo_home, sql):
    assert re.search("symbol|assets", cli("sql", sql, home=demo_home).out)


def test_csv_and_json_hold_every_row(cli, demo_home):
    [(count,)] = query(demo_home, "select count(*) from contexts")
    as_csv = cli("sql", "contexts", "--format", "csv", home=demo_home).out
    as_json = cli("sql", "contexts", "--format", "json", home=demo_home).out
    texts = [row["context_text"] for row in csv.DictReader(io.StringIO(as_csv))]
    assert len(texts) == count
    assert texts == [row["context_text"] for row in json.loads(as_json)]


def test_json_has_no_nan(cli, demo_home):
    result = cli("sql", "select 'nan'::double as x", "--format", "json", home=demo_home)
    assert json.loads(result.out) == [{"x": None}]


def test_a_table_shows_control_characters_as_text(cli, demo_home):
    out = cli("sql", "select chr(27) || '[2J' || chr(155) || chr(8238) as x", home=demo_home).out
    assert "[2J" in out
    assert not re.search("[\x1b\x9b\u202e]", out)


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("select nothing from assets", "nothing"),
        ("delete from assets", "read-only"),
        ("missing.sql", "missing.sql"),
        ("/* only a comment */", "no query"),
        ("select option_log_probabilities('a', 'b', [])", "Error: Give each prompt at least one"),
    ],
)
def test_mistakes_get_short_errors(cli, demo_home, source, complaint):
    result = cli("sql", source, home=demo_home)
    assert (result.code, result.out) == (1, "")
    assert complaint in result.err
    assert len(result.err.splitlines()) < 8


def test_a_plain_query_loads_neither_pandas_nor_a_model(imports_of, demo_home):
    out, imported = imports_of("sql", "latest_forecasts", MMARP_HOME=demo_home)
    assert "QVLN" in out
    assert not imported & {"dbt", "pandas", "torch", "transformers"}


def test_the_scoring_function_repeats_the_warehouses_probabilities(cli, demo_home):
    sql = """
        select max(abs(probability - option_probability(
            question, reply, options[1], options[2]
        ))) as gap
        from agent_prompts inner join story_probabilities
            using (experiment, symbol, trading_date, story, role, price_offset)
    """
    [row] = json.loads(cli("sql", sql, "--format", "json", home=demo_home).out)
    assert row["gap"] < 1e-9


@pytest.mark.parametrize("analysis", ANALYSES, ids=lambda path: path.stem)
def test_each_analysis_gives_rows_and_is_documented(cli, demo_home, analysis):
    result = cli("sql", analysis, "--format", "json", home=demo_home)
    assert json.loads(result.out)
    assert analysis.read_text(encoding="utf-8").startswith("-- ")
    assert f"name: {analysis.stem}\n" in (ROOT / "analyses/_analyses.yml").read_text(
        encoding="utf-8"
    )
