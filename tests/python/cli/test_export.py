import csv

import pandas as pd
import pytest
from warehouse_builds import frame


def test_parquet_holds_the_table_unchanged(cli, demo_home, tmp_path):
    path = tmp_path / "it's new" / "contexts.parquet"
    assert cli("export", "contexts", path, home=demo_home)[:2] == (0, f"{path}\n")
    columns = ["symbol", "cutoff_at", "context_text"]
    assert pd.read_parquet(path)[columns].equals(frame(demo_home, "from contexts")[columns])


def test_csv_defuses_formulas_and_leaves_numbers_alone(cli, demo_home, tmp_path):
    sql = """select unnest(['=1+1', ' @a', '-b', '+c', chr(9) || 'd', 'e=f']) as "=g", -2.5 as n"""
    assert cli("export", sql, "out.csv", home=demo_home).code == 0
    with (tmp_path / "out.csv").open(newline="") as file:
        texts, numbers = zip(*csv.reader(file), strict=True)
    assert texts == ("'=g", "'=1+1", "' @a", "'-b", "'+c", "'\td", "e=f")
    assert set(numbers) == {"n", "-2.5"}


@pytest.mark.parametrize(
    "arguments",
    [
        ["select if(range = 400000, error('late'), range) from range(500000)", "out.csv"],
        ["assets", "out.xlsx"],
        ["assets", "out.csv", "--experiment", "forecast"],
    ],
)
def test_a_failed_export_leaves_the_folder_as_it_was(cli, demo_home, tmp_path, arguments):
    (tmp_path / "out.csv").write_text("earlier")
    assert cli("export", *arguments, home=demo_home).code == 1
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_alphalens_finds_each_tradable_forecasts_own_return(cli, altered_home, tmp_path):
    utils = pytest.importorskip("alphalens.utils")
    home = altered_home(
        """
        update forecasts set is_tradable = false where trading_date < '2025-04-01';
        -- Holidays of one market only.
        delete from forecasts where symbol = 'ORV' and day(trading_date) in (7, 8, 21);
        """
    )
    assert cli("export", "alphalens", "factor", home=home).code == 0

    found = utils.get_clean_factor_and_forward_returns(
        pd.read_parquet(tmp_path / "factor/factor.parquet")["factor"],
        pd.read_parquet(tmp_path / "factor/prices.parquet"),
        periods=[1],
        quantiles=None,
        bins=1,
        max_loss=0,
    ).sort_index(level=["asset", "date"])

    expected = frame(
        home,
        "from forecasts where method = 'mmarp' and is_tradable and actual_return is not null "
        "order by symbol, trading_date",
    )
    assert expected.groupby("symbol").size().nunique() > 1
    assert list(found["factor"]) == list(expected["forecast_return"])
    assert list(found["1D"]) == pytest.approx(list(expected["actual_return"]), abs=1e-12)


def test_a_nowcast_is_no_factor(cli, altered_home, tmp_path):
    home = altered_home("update forecasts set timing = 'nowcast', is_tradable = false")
    result = cli("export", "alphalens", "factor", home=home)
    assert result.code == 1
    assert "no tradable forecast" in result.err
    assert not (tmp_path / "factor").exists()
