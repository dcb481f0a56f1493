import duckdb
import pandas as pd
import pytest
from warehouse_builds import ROOT

from mmarp.notebook.sandbox import Sandbox
from mmarp.statistics.bootstrap import MIN_DATES

SAMPLE = {"experiment": "forecast", "timing": "next_close", "asset_class": "stock", "split": "test"}
A_WIN = {
    "dates": MIN_DATES,
    "r2_low": 0.02,
    "mse_difference": -1,
    "dm_statistic": -3,
    "dm_p_value": 0.01,
    "is_in_set": False,
}


@pytest.mark.parametrize(
    ("change", "verdict"),
    [
        ({}, "beats zero"),
        ({"dates": MIN_DATES - 1}, "too few dates"),
        ({"dm_p_value": 0.06}, "does not beat zero"),
        ({"dm_p_value": None}, "does not beat zero"),
        ({"dm_statistic": 3}, "does not beat zero"),
        ({"r2_low": -0.01}, "does not beat zero"),
        ({"r2_low": None}, "does not beat zero"),
        ({"is_in_set": True}, "beats zero only in a test on its own"),
        ({"is_in_set": None}, "beats zero only in a test on its own"),
        ({"mse_difference": 1, "dm_statistic": 3}, "worse than zero"),
    ],
)
def test_a_win_needs_every_test_to_agree(change, verdict):
    ours = SAMPLE | A_WIN | change | {"method": "mmarp"}
    day = ours | {"cut": "all", "horizon_days": 1}
    tables = {
        "int_daily_sums": [day | {"made": 3}] * ours["dates"] + [day | {"made": 0}],
        "metrics": [ours],
        "method_pairs": [ours | {"rival": "zero"}],
        "confidence_sets": [ours | {"method": "zero"}],
    }
    with duckdb.connect() as connection:
        sandbox = Sandbox(connection, ROOT, {})
        for name, rows in tables.items():
            sandbox.supply(name, connection.from_df(pd.DataFrame(rows)))
        assert sandbox.table("verdicts").project("verdict").fetchall() == [(verdict,)]
