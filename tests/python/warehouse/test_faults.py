"""Each fault is caused for real, in turn, on one home; the next build must recover."""

import shutil
import signal
import time

import duckdb
import pytest
from warehouse_builds import WITHOUT_DBT_TESTS, build, query, rewrite_demo, start_build, try_build

SMALL = {"symbols": ["QVLN"], "start_date": "2025-06-20"}
# Slow enough that a build is still scoring when the test strikes.
SLOW = SMALL | {"model": "HuggingFaceTB/SmolLM2-135M-Instruct", "start_date": "2025-05-01"}


@pytest.fixture(scope="module")
def first_build(tmp_path_factory, tiny_model):
    home = tmp_path_factory.mktemp("faults")
    build(home, *WITHOUT_DBT_TESTS, model=tiny_model, **SMALL)
    return home


@pytest.fixture
def home(first_build, tmp_path):
    return shutil.copytree(first_build, tmp_path / "home")


def parts(home):
    return set(home.glob("scores/*/*.parquet"))


def published(home):
    return (home / "mmarp.duckdb").read_bytes()


def strike_while_scoring(home, data, signal_number):
    known = parts(home)
    process = start_build(home, *WITHOUT_DBT_TESTS, data_dir=data, **SLOW)
    while parts(home) == known:
        assert process.poll() is None, process.stdout.read()
        time.sleep(0.05)
    process.send_signal(signal_number)
    output, _ = process.communicate()
    assert process.returncode != 0
    return output


def numbered(rows):
    """Each text is then a story to score."""
    return rows.assign(text=rows.text + " " + rows.index.astype(str)) if "text" in rows else rows


def counts(output):
    """New and stored prompts, as the build announces them."""
    words = output.partition(" new prompts to score, ")
    return tuple(int(n.replace(",", "")) for n in (words[0].split()[-1], words[2].split()[0]))


def test_ctrl_c_and_kill_keep_finished_scores_and_the_published_database(home):
    before = published(home)
    shutil.rmtree(home / "scores")
    data = rewrite_demo(home / "data", numbered)
    (data / "scenarios.csv").unlink()

    interrupted = counts(strike_while_scoring(home, data, signal.SIGINT))
    killed = counts(strike_while_scoring(home, data, signal.SIGKILL))
    assert published(home) == before
    resumed = counts(build(home, *WITHOUT_DBT_TESTS, data_dir=data, **SLOW))

    assert 0 == interrupted[1] < killed[1] < resumed[1]
    assert resumed[0] > 0
    assert sum(interrupted) == sum(killed) == sum(resumed)
    assert query(home, "select min(trading_date)::text from forecasts") == [("2025-05-01",)]


def test_a_full_disk_publishes_nothing_and_damage_is_scored_again(home, tiny_model):
    before = published(home)
    # Any write that takes a file beyond 300 kB fails, as on a full disk.
    limit = ("prlimit", "--fsize=300000") if shutil.which("prlimit") else pytest.skip("no prlimit")
    full = try_build(
        home, "--no-write-json", "--log-level-file", "none", prefix=limit, model=tiny_model, **SMALL
    )
    assert full.code != 0
    assert "File too large" in full.output
    assert published(home) == before

    damaged = max(parts(home), key=lambda part: part.stat().st_size)
    damaged.write_bytes(damaged.read_bytes()[:-20])
    (home / "build/publishing.duckdb").write_text("left by a killed build")
    output = build(home, *WITHOUT_DBT_TESTS, model=tiny_model, **SMALL)
    assert "damaged" in output
    assert damaged.with_suffix(".damaged").exists()
    assert query(home, "select count(*) from equilibria") == [(8,)]


def test_two_builds_and_an_analyst_leave_one_whole_database(home, tiny_model):
    analyst = duckdb.connect(home / "mmarp.duckdb", read_only=True)
    other = rewrite_demo(home / "other", lambda rows: rows)
    builds = [
        start_build(home, *WITHOUT_DBT_TESTS, data_dir=other, model=tiny_model, **SMALL | change)
        for change in ({"symbols": ["ORV"]}, {"symbols": ["TESSITE"]})
    ]
    outputs = [process.communicate()[0] for process in builds]
    assert any("Published" in output for output in outputs)
    for output in outputs:
        assert "Published" in output or "Another dbt command" in output
        assert "Traceback" not in output

    assert analyst.sql("select distinct symbol from forecasts").fetchall() == [("QVLN",)]
    analyst.close()
    tables = query(
        home,
        "select table_name from duckdb_columns() "
        "where column_name = 'symbol' and table_name != 'issued_forecasts'",
    )
    everywhere = " union ".join(f"select symbol from {name}" for (name,) in tables)
    assert query(home, everywhere) in ([("ORV",)], [("TESSITE",)])
    assert query(home, "select count(*) from issued_forecasts where symbol = 'QVLN'") == [(0,)]


@pytest.mark.parametrize("flags", [("--empty",), ("--select", "+asset_days")])
def test_an_empty_or_partial_build_publishes_and_issues_nothing(home, tiny_model, flags):
    before, issued = published(home), set(home.glob("issued/*/*.parquet"))
    assert "Not published" in build(home, *WITHOUT_DBT_TESTS, *flags, model=tiny_model, **SMALL)
    assert published(home) == before
    assert set(home.glob("issued/*/*.parquet")) == issued


def test_a_readjusted_history_leaves_the_issued_forecast_as_it_was(home, tiny_model):
    def halve_prices(rows):
        for column in {"open", "close"} & set(rows):
            rows[column] = rows[column].astype(float) / 2
        return rows

    sql = (
        "select revision, reference_price, is_restated from issued_forecasts where method = 'mmarp'"
    )
    [(_, price, _)] = query(home, sql)
    [dataset] = [folder.name for folder in (home / "issued").iterdir() if folder.is_dir()]
    data = rewrite_demo(home / "halved", halve_prices)
    build(home, *WITHOUT_DBT_TESTS, data_dir=data, dataset_name=dataset, model=tiny_model, **SMALL)
    assert sorted(query(home, sql)) == [(1, price, True), (2, price / 2, False)]
