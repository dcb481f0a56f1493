import subprocess

import pytest
import typer
from typer.testing import CliRunner

from mmarp.cli.fetch import fetch
from mmarp.errors import MmarpError
from mmarp.fetching import fetch_sn2
from mmarp.fetching.sn2 import PAPER_STOCKS


def make_repository(path, tesla_close=90):
    for symbol in [*PAPER_STOCKS, "ZINC"]:
        before = tesla_close if symbol == "TSLA" else 30
        files = {
            f"price/raw/{symbol}.csv": "Date,Open,Close,Adj Close\n"
            f"2022-06-30,1,{before},1\n2022-07-01,1,31,1\n",
            f"tweet/raw/{symbol}/2022-06-30": '{"created_at": "2022-06-30T12:00:00Z", "text": "a"}',
            f"tweet/preprocessed/{symbol}/2022-06-30": '{"text": ["a"]}',
        }
        for name, text in files.items():
            (path / name).parent.mkdir(parents=True, exist_ok=True)
            (path / name).write_text(text)
    for command in ("init", "add .", "-c user.name=test -c user.email=test commit -m data"):
        subprocess.run(["git", *command.split()], cwd=path, check=True, capture_output=True)
    return path.as_uri()


def test_the_papers_stocks_with_the_tesla_fix(data, tmp_path, monkeypatch):
    app = typer.Typer()
    app.command()(fetch)
    arguments = [str(data.path), "--sn2", "--sn2-repository", make_repository(tmp_path / "sn2")]
    monkeypatch.chdir(tmp_path)
    for _ in range(2):
        result = CliRunner().invoke(app, arguments, catch_exceptions=False)
        assert "TSLA: 2 days of prices, 1 files of tweets" in result.output
    assert data.read("assets", "symbol") == data.read("texts", "symbol") == list(PAPER_STOCKS)
    assert data.read("prices", "symbol", "close", "adjusted_close")[4:6] == [
        "TSLA 90.0 None",
        "TSLA 31.0 None",
    ]
    assert data.read("price_fixes", "symbol", "fix_date", "factor") == ["TSLA 2022-07-01 3.0"]


def test_mended_prices_get_no_fix(data, tmp_path):
    repository = make_repository(tmp_path / "sn2", tesla_close=30)
    fetch_sn2(data.path, data.aliases, ["tsla", "ZINC"], repository=repository)
    assert data.read("texts", "symbol") == ["TSLA", "ZINC"]
    assert data.read("price_fixes", "symbol") == []


def test_failures_leave_nothing(data, tmp_path):
    repository = make_repository(tmp_path / "sn2")
    with pytest.raises(MmarpError, match="has no BOLT"):
        fetch_sn2(data.path, data.aliases, ["TSLA", "BOLT"], repository=repository)
    with pytest.raises(MmarpError, match="git could not fetch"):
        fetch_sn2(data.path, data.aliases, repository=str(tmp_path / "nowhere"))
    assert not data.path.exists()


def test_two_sources_never_share_an_asset(data, tmp_path):
    data.write("assets.csv", "symbol,asset_class,calendar\nTSLA,stock,XNYS\n")
    data.write("prices/TSLA.csv", "date,close\n2024-06-10,7\n")
    with pytest.raises(MmarpError, match="Use another folder"):
        fetch_sn2(data.path, data.aliases, repository=str(tmp_path / "sn2"))
