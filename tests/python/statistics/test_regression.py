import numpy as np
import pyarrow as pa
import pytest
from scipy import stats
from simulated_returns import noise, only_row, panel

from mmarp.statistics import size_regression

pytestmark = pytest.mark.filterwarnings("error")


def test_figures_match_the_driscoll_kraay_formula():
    rng = np.random.default_rng(0)
    volatility, spread = noise(rng, 50), 7 * noise(rng, 50) + 3
    size = volatility + 0.02 * spread + noise(rng, 50)
    design = np.column_stack([np.ones(200), volatility.ravel(), stats.zscore(spread.ravel())])
    coefficients, (squares,), *_ = np.linalg.lstsq(design, size.ravel())
    _, (control_squares,), *_ = np.linalg.lstsq(design[:, :2], size.ravel())
    residuals = size.ravel() - design @ coefficients
    influence = (np.linalg.pinv(design)[2] * residuals).reshape(50, 4).sum(axis=1)
    weights = np.maximum(0, 1 - abs(np.arange(50) - np.arange(50)[:, None]) / 4)
    t_statistic = coefficients[2] / np.sqrt(influence @ weights @ influence * 50 / 49 * 199 / 197)

    rows = panel(move_size=size, volatility=volatility, spread=spread)

    assert only_row(size_regression(rows, [], ["spread"], "volatility")) == pytest.approx(
        {
            "predictor": "spread",
            "n": 200,
            "coefficient": coefficients[2],
            "t_statistic": t_statistic,
            "p_value": 2 * stats.t.sf(abs(t_statistic), 49),
            "r2_gain": (control_squares - squares) / (200 * size.var()),
        }
    )


def test_a_predictor_that_only_echoes_the_control_is_rarely_significant():
    rng = np.random.default_rng(1)
    p_values = []
    for _ in range(300):
        volatility, echo, surprise = (noise(rng, assets=10) for _ in range(3))
        rows = panel(move_size=volatility + surprise, volatility=volatility, echo=volatility + echo)
        p_values.append(only_row(size_regression(rows, [], ["echo"], "volatility"))["p_value"])

    assert np.mean(np.array(p_values) < 0.05) == pytest.approx(0.065, abs=0.035)


def test_each_predictor_loses_only_its_own_nulls_and_useless_ones_are_null():
    rng = np.random.default_rng(2)
    volatility, full = noise(rng), noise(rng)
    rows = panel(
        move_size=full + noise(rng),
        volatility=volatility,
        full=full,
        constant=np.full_like(full, 0.1),
        collinear=3 * volatility + 1,
    )
    rows = rows.append_column("late", pa.array(full.ravel(), mask=np.arange(480) < 80))
    rows = rows.append_column("absent", pa.nulls(480, pa.float64()))
    predictors = ["full", "late", "constant", "collinear", "absent"]

    found = size_regression(rows, [], predictors, "volatility").to_pydict()

    assert found["n"] == [480, 400, 480, 480, 0]
    assert found["coefficient"][:2] == pytest.approx([1, 1], abs=0.25)
    assert found["coefficient"][2:] == found["p_value"][2:] == [None] * 3
