import numpy as np
import pytest
from arch.bootstrap import CircularBlockBootstrap
from scipy.stats import pearsonr
from simulated_returns import forecast_rows, noise, only_row

from mmarp.statistics import accuracy, bootstrap, daily_means
from mmarp.statistics.bootstrap import Dates
from mmarp.statistics.sums import correlation, systems

pytestmark = pytest.mark.filterwarnings("error")


def measured(forecast, actual, **keys):
    return only_row(accuracy(forecast_rows(forecast, actual, **keys), [], ["method"]))


def test_draws_of_daily_sums_equal_draws_of_whole_rows():
    rng = np.random.default_rng(0)
    forecast, actual = noise(rng, 30) + 5, noise(rng, 30)
    [(_, system)] = systems(forecast_rows(forecast, actual).to_pandas(), ["method"])
    sampler = CircularBlockBootstrap(4, forecast, actual, seed=bootstrap.SEED)

    pairs = [(forecast, actual), *(pair for pair, _ in sampler.bootstrap(50))]

    expected = [pearsonr(x.ravel(), y.ravel())[0] for x, y in pairs]
    assert correlation(system.totals)[:51] == pytest.approx(expected)


def test_intervals_allow_for_returns_that_overlap():
    """A lasting forecast against 20-day returns: neighbouring days tell almost the same."""
    rng, covered = np.random.default_rng(6), {1: [], 20: []}
    for _ in range(300):
        returns = rng.normal(size=(269, 4)).cumsum(axis=0)
        forecast, actual = noise(rng, 249, persistence=0.98), returns[20:] - returns[:-20]
        for horizon, verdicts in covered.items():
            row = measured(forecast, actual, horizon_days=horizon)
            verdicts.append(row["ic_low"] < 0 < row["ic_high"])

    assert np.mean(covered[1]) < 0.8
    assert np.mean(covered[20]) == pytest.approx(0.94, abs=0.04)


@pytest.mark.parametrize(("dates", "has_interval"), [(99, False), (100, True)])
def test_an_interval_needs_five_horizons_of_dates(dates, has_interval):
    values = noise(np.random.default_rng(7), dates)
    row = only_row(daily_means(forecast_rows(values, values, horizon_days=20), [], ["method"], "x"))

    assert row["x"] == pytest.approx(values.sum() / dates)
    assert (row["x_low"] is not None) == has_interval


def test_intervals_cover_the_truth_about_95_times_in_100():
    rng = np.random.default_rng(1)
    ic = 0.3
    truth = {
        "mse": 1 - ic**2,
        "ic": ic,
        "rank_ic": 6 / np.pi * np.arcsin(ic / 2),
        "r2": ic**2,
        "hit_rate": 0.5 + np.arcsin(ic) / np.pi,
    }
    covered = []
    for _ in range(1000):
        forecast = ic * noise(rng)
        actual = forecast + np.sqrt(1 - ic**2) * noise(rng)
        row = measured(forecast, actual)
        covered.append([row[f"{m}_low"] <= value <= row[f"{m}_high"] for m, value in truth.items()])

    # 120 persistent dates are few enough to cost about two points.
    assert np.mean(covered, axis=0) == pytest.approx([0.94] * 5, abs=0.03)


@pytest.mark.parametrize("constant", [0.0, 0.1])
def test_a_constant_forecast_has_an_error_but_no_correlation(constant):
    actual = noise(np.random.default_rng(2))

    row = measured(np.full_like(actual, constant), actual)

    assert row["mse_low"] < np.mean((actual - constant) ** 2) < row["mse_high"]
    assert {row[name] for name in ("ic_low", "ic_high", "rank_ic_low", "rank_ic_high")} == {None}
    assert (row["hit_rate_low"] is None) == (constant == 0)
    assert (row["r2_low"] == row["r2_high"] == 0) == (constant == 0)


def test_the_hit_rate_leaves_out_zeros_on_either_side():
    forecast = np.tile([1.0, -1.0, 1.0, 1.0, 0.0, 1.0, 0.0], (20, 1))
    actual = np.tile([2.0, -2.0, 2.0, -2.0, 2.0, 0.0, 0.0], (20, 1))

    row = measured(forecast, actual)

    assert [row["hit_rate_low"], row["hit_rate_high"]] == pytest.approx([0.75, 0.75])


def test_a_forecast_that_moves_on_one_date_has_no_interval_for_its_ic():
    actual = noise(np.random.default_rng(3))
    forecast = np.zeros_like(actual)
    forecast[7] = actual[7]

    assert measured(forecast, actual)["ic_low"] is None


def test_a_few_lucky_forecasts_among_zeros_get_no_interval_of_skill():
    actual = noise(np.random.default_rng(0), 60)
    forecast = np.where(np.arange(60)[:, None] % 6 == 0, actual, 0)
    row = measured(forecast, actual)
    assert row["ic_low"] is row["hit_rate_low"] is None
    assert row["mse_low"] > 0


@pytest.mark.parametrize("dates", [Dates(20), Dates(27), Dates(101, 5)])
def test_the_draws_and_their_percentiles_are_the_libraries(dates, monkeypatch):
    monkeypatch.setattr(bootstrap, "_widening", lambda _: 1)
    daily = np.random.default_rng(1).normal(size=dates.count)
    sampler = CircularBlockBootstrap(dates.block_length, daily, seed=bootstrap.SEED)
    draws = sampler.apply(np.sum, bootstrap.DRAWS)[:, 0]
    totals = dates.totals(daily)
    np.testing.assert_allclose(totals, [daily.sum(), *draws], atol=1e-12)
    _, *ends = dates.estimate("sum", totals, np.ones(dates.count, bool)).values()
    np.testing.assert_allclose(ends, np.quantile(draws, bootstrap.TAILS))
