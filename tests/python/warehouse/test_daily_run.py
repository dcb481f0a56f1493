"""What a scheduled build uses: a quiet terminal, source freshness, and publishing a part."""

from datetime import UTC, datetime, timedelta

import pytest
from warehouse_builds import (
    WITHOUT_DBT_TESTS,
    build,
    home_with_scores,
    query,
    try_build,
    write_files,
)

from mmarp.warehouse.publishing import Node, up_to_date

TABLES = "select name from (show all tables)"


@pytest.mark.parametrize(
    ("built_at", "expected"),
    [
        ({"a": 1, "b": 1, "c": 2}, {"a", "b", "c"}),
        ({"a": 3, "b": 1, "c": 4}, {"a"}),
        ({"a": 1, "c": 1}, {"a"}),
    ],
)
def test_a_table_is_up_to_date_only_if_all_before_it_are(built_at, expected):
    parents = {"a": ["a source"], "b": ["a"], "c": ["ephemeral"]}
    nodes = {name: Node("main", name, own) for name, own in parents.items()}
    nodes["ephemeral"] = Node(None, "ephemeral", ["b"])
    assert up_to_date(nodes, built_at) == expected


def test_a_build_that_ran_the_model_ends_with_its_own_last_line(tmp_path, tiny_model):
    flags = ("--quiet", "--select", "+prompt_scores", *WITHOUT_DBT_TESTS)
    output = build(tmp_path, *flags, model=tiny_model, symbols=["QVLN"])
    assert "runs on" in output
    assert output.splitlines()[-1].startswith("Not published")


def test_a_quiet_build_fits_a_screen_and_a_part_is_published_without_stale_tables(
    tmp_path, demo_home
):
    home = home_with_scores(tmp_path, demo_home)
    lines = build(home, "--quiet", *WITHOUT_DBT_TESTS).splitlines()
    [(symbol, percent)] = query(
        home, "select symbol, 100 * forecast_return as bet from latest_forecasts order by -abs(bet)"
    )[:1]
    strongest = lines[lines.index("Strongest new forecasts, with 80% intervals:") + 1]
    assert symbol in strongest and f"{percent:+.2f}%" in strongest
    assert len(lines) <= 20 and max(len(line) for line in lines[:-1]) <= 110
    assert any("news of their own" in line for line in lines)
    assert not any("rejected_rows" in line for line in lines)

    flags = ("--select", "+latest_forecasts", *WITHOUT_DBT_TESTS)
    assert "Not published" in build(home, *flags, symbols=["QVLN"])
    assert ("metrics",) in query(home, TABLES)
    assert "not up to date" in build(home, "publish", command="run-operation", symbols=["QVLN"])
    assert query(home, "select symbol from latest_forecasts") == [("QVLN",)]
    build(home, "--select", "contexts", *WITHOUT_DBT_TESTS)
    refusal = try_build(home, "publish", command="run-operation")
    assert refusal.code != 0 and "forecasts is not up to date" in refusal.output
    assert {("metrics",), ("forecast_lineage",), ("int_prices",)}.isdisjoint(query(home, TABLES))


def test_freshness_reads_the_files_as_they_are_now(tmp_path):
    today = datetime.now(UTC).date()
    files = {
        "assets.csv": "symbol,asset_class,calendar\nACME,stock,XNYS",
        "prices/all.csv": f"symbol,date,close\nACME,{today - timedelta(1)},10",
        "news/all.csv": f"symbol,published_at,text\nACME,{today - timedelta(30)},Acme wins",
        "tweets/all.csv": f"symbol,published_at,text\nACME,{today},$ACME is fine",
    }
    folder = write_files(tmp_path / "data", files)
    result = try_build(tmp_path, "freshness", command="source", data_dir=folder)
    assert result.code != 0
    assert "PASS freshness of dataset.prices" in result.output
    assert "ERROR STALE freshness of dataset.news" in result.output
