import numpy as np
import pyarrow as pa
import pytest
from scipy import stats
from simulated_returns import forecast_rows, method_rows, noise, only_row

from mmarp.statistics import compare_experiments, compare_methods, confidence_set

pytestmark = pytest.mark.filterwarnings("error")


def by_name(table, column):
    return {row[column]: row for row in table.to_pylist()}


def test_differences_match_a_calculation_on_the_shared_days():
    rng = np.random.default_rng(0)
    actual, ours, theirs = noise(rng, 60), noise(rng, 60), noise(rng, 60)
    rows = pa.concat_tables(
        [method_rows(actual, mmarp=ours), method_rows(actual[:50], rival=theirs[:50])]
    )
    actual, ours, theirs = actual[:50], ours[:50], theirs[:50]
    daily = ((ours - actual) ** 2 - (theirs - actual) ** 2).mean(axis=1)
    bartlett = np.maximum(0, 1 - abs(np.subtract.outer(range(50), range(50))) / 4)
    centred = daily - daily.mean()
    statistic = daily.sum() / np.sqrt(centred @ bartlett @ centred) * np.sqrt(49 / 50)
    our_ic, their_ic = (stats.pearsonr(x.ravel(), actual.ravel())[0] for x in (ours, theirs))

    row = only_row(compare_methods(rows, [], ["mmarp"]))

    assert (row["rival"], row["n"]) == ("rival", 200)
    assert row["mse_difference"] == pytest.approx(daily.mean())
    assert row["dm_statistic"] == pytest.approx(statistic)
    assert row["dm_p_value"] == pytest.approx(2 * stats.t.sf(abs(statistic), 49))
    assert row["ic_difference"] == pytest.approx(our_ic - their_ic)
    assert row["ic_difference_low"] < row["ic_difference"] < row["ic_difference_high"]


def test_equally_good_methods_are_rarely_told_apart():
    rng = np.random.default_rng(1)
    verdicts = []
    for _ in range(200):
        signal = noise(rng)
        rows = method_rows(
            signal + noise(rng), mmarp=signal + noise(rng), rival=signal + noise(rng)
        )
        row = only_row(compare_methods(rows, [], ["mmarp"]))
        is_covered = row["ic_difference_low"] < 0 < row["ic_difference_high"]
        verdicts.append([row["dm_p_value"] < 0.05, not is_covered])

    assert np.mean(verdicts, axis=0) == pytest.approx([0.06, 0.05], abs=0.04)


def test_undefined_comparisons_are_null():
    rng = np.random.default_rng(2)
    forecast = noise(rng)
    actual = forecast + noise(rng)
    rows = method_rows(actual, mmarp=forecast, twin=forecast, zero=0 * forecast)

    found = by_name(compare_methods(rows, [], ["mmarp"]), "rival")

    assert (found["twin"]["mse_difference"], found["twin"]["dm_p_value"]) == (0, None)
    assert found["zero"]["dm_statistic"] < -3
    assert (found["zero"]["ic_difference"], found["zero"]["ic_difference_low"]) == (None, None)
    assert compare_methods(rows, [], ["absent"]).num_rows == 0


def test_methods_with_no_day_in_common_keep_their_rows():
    values = noise(np.random.default_rng(3))
    rows = pa.concat_tables(
        [method_rows(values, mmarp=values)[:50], method_rows(values, late=-values)[50:]]
    )

    assert set(only_row(compare_methods(rows, [], ["mmarp"])).values()) == {
        "mmarp",
        "late",
        0,
        None,
    }
    assert confidence_set(rows, [], ["method"]).to_pylist() == [
        {"method": method, "n": 0, "p_value": None, "is_in_set": None}
        for method in ("late", "mmarp")
    ]


def test_experiments_are_paired_by_date_and_errors_are_compared_within_a_timing():
    rng = np.random.default_rng(6)
    signal = noise(rng)
    actual = signal + noise(rng)
    trials = {"good": (signal, "a"), "poor": (noise(rng), "a"), "other": (signal, "b")}
    rows = pa.concat_tables(
        forecast_rows(forecast, actual, experiment=name, timing=timing)
        for name, (forecast, timing) in trials.items()
    )

    found = compare_experiments(rows, []).to_pandas().set_index(["experiment", "rival"])

    assert len(found) == 6
    assert found.ic_difference_low["good", "poor"] > 0.3
    assert found.ic_difference_high["poor", "good"] < -0.3
    assert found.dm_p_value["good", "poor"] < 0.001
    assert found.ic_difference["good", "other"] == 0
    assert np.isnan(found.mse_difference["good", "other"])


def test_the_set_drops_worse_systems_and_treats_twins_alike():
    rng = np.random.default_rng(4)
    signal = 0.01 * noise(rng)
    actual = signal + 0.01 * noise(rng)
    systems = {
        ("a", "good"): signal,
        ("a", "zero"): 0 * signal,
        ("b", "good"): signal * (1 + 1e-15),
        ("b", "zero"): 0 * signal,
        ("c", "wrong"): -signal,
    }
    rows = pa.concat_tables(
        forecast_rows(forecast, actual, experiment=experiment, method=method)
        for (experiment, method), forecast in systems.items()
    )

    found = confidence_set(rows, [], ["experiment", "method"]).to_pydict()

    assert list(zip(found["experiment"], found["method"], strict=True)) == list(systems)
    assert found["is_in_set"] == [True, False, True, False, False]
    assert found["p_value"] == pytest.approx([1, 0, 1, 0, 0], abs=0.01)


@pytest.mark.parametrize(("offset", "is_in_set"), [(0.0, [True, True]), (1.0, [True, False])])
def test_the_set_copes_with_losses_that_never_vary(offset, is_in_set):
    actual = np.ones((32, 2))
    rows = method_rows(actual, exact=actual, shifted=actual + offset)

    assert confidence_set(rows, [], ["method"])["is_in_set"].to_pylist() == is_in_set


def test_the_set_keeps_all_of_three_equal_systems_about_9_times_in_10():
    rng = np.random.default_rng(5)
    are_all_kept = []
    for _ in range(60):
        rows = method_rows(noise(rng), a=noise(rng), b=noise(rng), c=noise(rng))
        are_all_kept.append(all(confidence_set(rows, [], ["method"])["is_in_set"].to_pylist()))

    assert 0.75 <= np.mean(are_all_kept) < 1
