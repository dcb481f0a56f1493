import pytest

from mmarp.report.verdicts import judge

OURS = {
    "method": "mmarp",
    "dates": 60,
    "forecast_dates": 60,
    "mse": 1,
    "r2": 0.1,
    "verdict": "beats zero",
    "ic": 0.3,
    "ic_low": 0.1,
    "ic_high": 0.5,
    "is_in_set": True,
}
RIVAL = {"mse": 2, "is_calibrated": True, "forecast_dates": 60}
BEATEN = RIVAL | {"standing": "better", "is_in_set": False}
WINNING = BEATEN | {"standing": "worse"}


@pytest.mark.parametrize(
    ("verdict", "outcome", "headline"),
    [
        ("beats zero", "better", "Beats zero"),
        ("beats zero only in a test on its own", "unclear", "Beats zero only in a test on its own"),
        ("worse than zero", "worse", "Worse than zero"),
        ("too few dates", "untested", "No verdict: too few dates"),
    ],
)
def test_only_a_whole_win_is_shown_as_one(verdict, outcome, headline):
    shown = judge([OURS | {"verdict": verdict}, BEATEN | {"method": "zero"}])
    assert (shown["outcome"], shown["headline"]) == (outcome, headline)


def test_a_constant_forecast_that_no_test_can_judge_is_still_described():
    ours = OURS | {"verdict": "does not beat zero", "r2": 0, "ic": None, "is_in_set": None}
    shown = judge([ours, RIVAL | {"method": "zero", "standing": "unclear", "is_in_set": None}])
    assert (shown["outcome"], shown["headline"]) == ("unclear", "Does not beat zero")
    assert "Its forecasts do not vary, so it has no IC." in shown["sentences"]


def test_a_baseline_that_wins_is_named():
    methods = [OURS, BEATEN | {"method": "zero"}, WINNING | {"method": "sentiment"}]
    assert "It loses to sentiment." in judge(methods)["sentences"]


def test_only_a_calibrated_rival_that_forecast_can_be_beaten():
    rivals = [
        BEATEN | {"method": "zero"},
        BEATEN | {"method": "words"},
        BEATEN | {"method": "last_return", "is_calibrated": False},
        BEATEN | {"method": "direction", "forecast_dates": 3},
    ]
    assert "It beats words." in judge([OURS, *rivals])["sentences"]


@pytest.mark.parametrize(
    ("ours", "rival", "expected"),
    [
        ({}, {}, "mmarp, by squared error; the others here are ruled out."),
        ({}, {"mse": 0.5, "is_in_set": True}, "words, by squared error; mmarp could be as good."),
        ({}, {"mse": 0.5, "forecast_dates": 3}, "mmarp, by squared error; the others here"),
        ({"mse": 2, "is_in_set": False}, {}, "zero, by squared error; another experiment"),
    ],
)
def test_the_best_method_comes_with_its_doubt(ours, rival, expected):
    methods = [OURS | ours, BEATEN | {"method": "zero"}, BEATEN | {"method": "words"} | rival]
    assert judge(methods)["best"].startswith(f"Best method: {expected}")
