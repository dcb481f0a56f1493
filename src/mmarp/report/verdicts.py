"""The table `verdicts` and the tests behind it, in sentences."""

from itertools import groupby
from operator import itemgetter

from mmarp.report.queries import Row
from mmarp.report.wording import correlation
from mmarp.statistics.bootstrap import MIN_DATES

BETTER, WORSE, UNCLEAR, UNTESTED = "better", "worse", "unclear", "untested"
OUTCOMES = {"beats zero": BETTER, "worse than zero": WORSE}
# By whether ours, and whether zero, is in the model confidence set.
BEST = {
    (True, True): "either it or zero could be the best.",
    (True, False): "it could be the best, and zero is ruled out.",
    (False, True): "it is ruled out as the best, and zero is not.",
    (False, False): "both it and zero are ruled out as the best.",
}


def verdicts(results: list[Row]) -> list[Row]:
    """A verdict for each group of the rows of sql/test_results.sql, which it keeps as `methods`."""
    groups = groupby(results, itemgetter("experiment", "asset_class"))
    return [
        {"experiment": experiment, "asset_class": asset_class, **judge(list(methods))}
        for (experiment, asset_class), methods in groups
    ]


def judge(methods: list[Row]) -> Row:
    baselines = {row["method"]: row for row in methods}
    ours, zero = baselines.pop("mmarp"), baselines.pop("zero")
    if ours["verdict"] == "too few dates":
        outcome, headline = UNTESTED, "No verdict: too few dates"
        sentences = [
            f"A verdict needs forecasts on {MIN_DATES} test dates. "
            f"It made them on {ours['forecast_dates']} of {ours['dates']}."
        ]
    else:
        outcome, headline = OUTCOMES.get(ours["verdict"], UNCLEAR), ours["verdict"].capitalize()
        sentences = [_error(ours, zero), _ic(ours), *_baselines(baselines), _chances(ours, zero)]
    verdict = {"outcome": outcome, "headline": headline, "sentences": sentences}
    return verdict | {"best": _best_method(methods), "methods": methods}


def _best_method(methods: list[Row]) -> str:
    """The lowest error is often luck, so those that it cannot be told from are named with it."""
    tested = [row for row in methods if row["forecast_dates"] >= MIN_DATES]
    if not tested:
        return ""
    best = min(tested, key=lambda row: (row["mse"], row["method"] != "zero"))
    peers = [row["method"] for row in methods if row["is_in_set"] and row is not best]
    if best["is_in_set"] is None:
        doubt = "too few dates are shared to test its lead"
    elif peers:
        doubt = f"{', '.join(peers)} could be as good"
    else:
        doubt = (
            "the others here are ruled out" if best["is_in_set"] else "another experiment's leads"
        )
    return f"Best method: {best['method']}, by squared error; {doubt}."


def _error(ours: Row, zero: Row) -> str:
    if not ours["r2"]:
        return "Its squared error is the same as that of always forecasting no change."
    size = f"{abs(ours['r2']):.1%}" if abs(ours["r2"]) >= 0.001 else "under 0.1%"
    side = "lower" if ours["r2"] > 0 else "higher"
    chance = "within" if zero["standing"] == UNCLEAR else "beyond"
    return (
        f"Its squared error is {size} {side} than that of always forecasting no change, "
        f"which is {chance} what chance explains."
    )


def _ic(ours: Row) -> str:
    if ours["ic"] is None:
        return "Its forecasts do not vary, so it has no IC."
    opening = f"Its correlation with the outcomes (IC) is {correlation(ours['ic'])}"
    if ours["ic_low"] is None:
        return f"{opening}, on too few distinct forecasts for an interval."
    side = (
        "above" if ours["ic_low"] > 0 else "below" if ours["ic_high"] < 0 else "not distinct from"
    )
    return f"{opening} ({correlation(ours['ic_low'])} to {correlation(ours['ic_high'])}): {side} 0."


def _baselines(baselines: dict[str, Row]) -> list[str]:
    """Beating a rival that is uncalibrated, or that seldom forecast, says nothing."""
    standings = {
        name: row["standing"]
        for name, row in baselines.items()
        if row["standing"] == WORSE or (row["is_calibrated"] and row["forecast_dates"] >= MIN_DATES)
    }
    openings = {WORSE: "It loses to", UNCLEAR: "It cannot be told from", BETTER: "It beats"}
    return [
        f"{opening} {', '.join(names)}."
        for result, opening in openings.items()
        if (names := [name for name, standing in standings.items() if standing == result])
    ]


def _chances(ours: Row, zero: Row) -> str:
    if ours["is_in_set"] is None:
        return "The systems tried share too few dates to allow for having tried them all."
    return "Allowing for every system tried, " + BEST[ours["is_in_set"], zero["is_in_set"]]
