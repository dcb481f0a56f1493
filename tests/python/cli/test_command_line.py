import signal
from importlib.metadata import version

import pytest

COMMANDS = ["init", "fetch", "plan", "check", "report", "sql", "export", "whatif", "explain"]


def test_help_lists_every_command_and_imports_nothing_heavy(imports_of):
    out, imported = imports_of("--help")
    assert all(f"\n  {command} " in out for command in COMMANDS)
    assert "typer" in imported
    assert not imported & {"dbt", "duckdb", "numpy", "pandas", "pyarrow", "rich", "torch"}


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help(cli, command):
    result = cli(command, "--help")
    assert result.code == 0
    assert result.out.startswith(f"Usage: mmarp {command}")


def test_version(cli):
    assert cli("--version")[:2] == (0, f"mmarp {version('mmarp')}\n")


@pytest.mark.parametrize(
    "arguments", [["sql", "forecasts"], ["report"], ["explain", "X"], ["export", "assets", "a.csv"]]
)
def test_before_any_build_the_error_says_to_build(cli, arguments):
    result = cli(*arguments)
    assert (result.code, result.out) == (1, "")
    assert "Run dbt build first" in result.err


def test_wrong_usage_exits_with_2(cli):
    assert cli("explain", "QVLN", "last Tuesday").code == 2


def test_fetch_refuses_a_file_as_its_folder(cli, tmp_path):
    (tmp_path / "prices.csv").touch()
    result = cli("fetch", "prices.csv")
    assert result.code == 1
    assert "is a file" in result.err


def test_report_prints_the_path_of_its_page(cli, demo_home, tmp_path):
    page = tmp_path / "page.html"
    result = cli("report", "-o", page, "--symbol", "QVLN", "--date", "2025-06-02", home=demo_home)
    assert (result.code, result.out) == (0, f"{page}\n")
    assert "QVLN" in page.read_text(encoding="utf-8")


def test_a_closed_pipe_ends_it_quietly(start_cli, demo_home):
    with start_cli("sql", "from range(500000)", "--format", "csv", MMARP_HOME=demo_home) as process:
        assert process.stdout.readline() == "range\n"
        process.stdout.close()
        assert process.stderr.read() == ""


def test_ctrl_c_stops_a_query_quietly(start_cli, demo_home, tmp_path):
    query = "copy (select 1) to 'started.csv'; select sum(hash(range)) from range(1000000000000)"
    process = start_cli("sql", query, MMARP_HOME=demo_home)
    while not (tmp_path / "started.csv").exists():
        assert process.poll() is None
    process.send_signal(signal.SIGINT)
    assert process.communicate() == ("", "")
    assert process.returncode == 130
