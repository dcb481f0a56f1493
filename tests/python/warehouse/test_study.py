"""The study's tables against numpy and scipy."""

import numpy as np
import pytest
from scipy import stats
from warehouse_builds import frame, query

KEYS = ["experiment", "method", "asset_class", "split"]


def test_metrics_agree_with_scipy(study_home):
    metrics = frame(study_home, "from metrics").set_index(KEYS)
    outcomes = frame(study_home, "from forecasts where actual_return is not null")
    groups = outcomes.groupby(KEYS)
    assert len(groups) == len(metrics)
    for key, rows in groups:
        ours, forecast, actual = metrics.loc[key], rows.forecast_return, rows.actual_return
        assert ours.n == len(rows)
        assert ours.mse == pytest.approx(np.mean((forecast - actual) ** 2))
        assert ours.r2 == pytest.approx(1 - ours.mse / np.mean(actual**2), abs=1e-9)
        if forecast.nunique() == 1:
            assert np.isnan(ours.ic) and np.isnan(ours.rank_ic)
        else:
            assert ours.ic == pytest.approx(stats.pearsonr(forecast, actual)[0], abs=1e-7)
            assert ours.rank_ic == pytest.approx(stats.spearmanr(forecast, actual)[0], abs=1e-9)
            signed = (forecast * actual)[forecast * actual != 0]
            assert ours.hit_rate == pytest.approx((signed > 0).mean())


def test_the_paper_is_fitted_on_the_training_split_and_is_never_tradable(study_home):
    assert query(
        study_home,
        """select distinct fitted_through_at::date::text, is_tradable
        from forecasts join calibrations using (experiment, method, symbol, trading_date)
        where experiment = 'paper' and method = 'mmarp' and asset_class = 'stock'""",
    ) == [("2025-04-30", False)]


def test_the_market_is_its_personas_weighted_by_their_past_record(study_home):
    personas = frame(
        study_home,
        """select persona, trading_date, weight, excess_demand, cutoff_at, outcome_at,
            scaled_return
        from persona_equilibria join asset_days using (experiment, symbol, trading_date)
        where experiment = 'population' and symbol = 'ORV'""",
    )
    today = personas[personas.trading_date == personas.trading_date.max()].set_index("persona")
    past = personas[personas.outcome_at < today.cutoff_at.max()].dropna()
    given = {"value": 3, "momentum": 3, "retail": 2, "hedger": 2}
    raw = {
        name: given[name] * np.exp(rows.excess_demand.corr(rows.scaled_return) * len(rows) ** 0.5)
        for name, rows in past.groupby("persona")
    }
    assert today.weight.to_dict() == pytest.approx(
        {k: v / sum(raw.values()) for k, v in raw.items()}
    )


def test_the_whole_dense_grid_gives_the_equilibriums_own_ic(study_home):
    rows = frame(
        study_home,
        """from equilibria join asset_days using (experiment, symbol, trading_date)
        where experiment = 'nowcast_dense' and asset_class = 'stock' and status != 'no_texts'""",
    )
    draws = frame(study_home, "from grid_size_metrics where asset_class = 'stock'")
    whole = draws[draws.prices == 41].ic.to_numpy()
    assert whole == pytest.approx([rows.equilibrium_return.corr(rows.actual_return)] * 10)
    assert draws[draws.prices == 2].ic.nunique() > 5


def test_only_tradable_timings_are_backtested_beside_buy_and_hold(study_home):
    timings = query(study_home, "select distinct timing from backtests order by 1")
    assert timings == [("next_close",), ("pre_open",)]
    returns = frame(
        study_home,
        """select avg(actual_return) as mean from asset_days
        where experiment = 'forecast' and asset_class = 'stock' and split = 'test'
        and actual_return is not null group by trading_date""",
    )["mean"]
    [held] = query(
        study_home,
        """select net_return, sharpe from backtests where experiment = 'forecast'
        and method = 'buy_and_hold' and asset_class = 'stock' and split = 'test'""",
    )
    assert held == pytest.approx(
        ((1 + returns).prod() - 1, returns.mean() / returns.std() * 252**0.5)
    )


def test_the_papers_systems_are_listed_as_run_or_not(study_home):
    statuses = dict(
        query(
            study_home,
            "select paper_system, our_status from paper_comparison "
            "where paper_table = 1 and asset_class = 'fx'",
        )
    )
    assert statuses.pop("MMARP") == "run"
    assert set(statuses.values()) == {"not run"}


def test_metrics_split_on_the_training_cutoff(study_home, demo_home):
    periods = "select distinct period from contamination_metrics"
    assert query(study_home, periods) == [("unknown",)]
    assert query(demo_home, periods) == [("after cut-off",)]
