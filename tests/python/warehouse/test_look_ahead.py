"""Deleting all input after an instant leaves earlier tradable forecasts as they were."""

import pandas as pd
import pytest
from warehouse_builds import WITHOUT_DBT_TESTS, build, frame, home_with_scores, rewrite_demo

# 15:30 in New York: the commodity has closed, and the stock and the currency have not.
INSTANT = "2025-05-28T19:30:00Z"
UNKNOWN_THEN = "actual_return, split"


def delete_later_input(rows):
    if "published_at" in rows:
        return rows[rows.published_at <= INSTANT]
    has_closed = (rows.date == INSTANT[:10]) & (rows.symbol == "TESSITE")
    return rows[(rows.date < INSTANT[:10]) | has_closed]


@pytest.mark.parametrize("whole", ["demo", "study"])
def test_later_input_changes_no_earlier_tradable_forecast(whole, request, tmp_path):
    whole_home = request.getfixturevalue(f"{whole}_home")
    settings = request.getfixturevalue("study_vars") if whole == "study" else {}
    data = rewrite_demo(tmp_path / "data", delete_later_input)
    home = home_with_scores(tmp_path / "home", whole_home)
    build(home, *WITHOUT_DBT_TESTS, data_dir=data, **settings)

    sql = f"""
        select forecasts.* exclude ({UNKNOWN_THEN}), equilibrium_return, disagreement
        from forecasts join equilibria using (experiment, symbol, trading_date)
        where is_tradable and cutoff_at <= '{INSTANT}'
        order by experiment, method, symbol, trading_date
    """
    before, after = frame(whole_home, sql), frame(home, sql)
    assert (before[before.method.isin(["mmarp", "sentiment"])].forecast_return != 0).sum() > 100
    assert str(before.trading_date.max().date()) == "2025-05-29"
    pd.testing.assert_frame_equal(before, after, rtol=1e-9, atol=1e-13)
