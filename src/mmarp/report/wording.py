"""How the page words statuses, timings, methods and numbers."""

from collections.abc import Callable
from functools import partial

from mmarp.report.queries import Row

MISSING = "n/a"

TIMINGS = {
    "next_close": "Forecasts the return from one close to the next, from texts known before it.",
    "pre_open": "Forecasts the return from open to close, from texts known before the open.",
    "reaction": "Estimates the opening gap from the night's texts, so nobody can trade it.",
    "nowcast": "Reads texts from the very day whose return it estimates, so nobody can trade it.",
}

STATUSES = {
    "crossed": "the curves cross inside the grid",
    "outside_grid": "the curves cross outside the grid",
    "wrong_slope": "a curve slopes the wrong way",
    "flat": "the curves are too flat to cross",
    "no_texts": "no story about the asset",
    "not_scored": "before the var scoring_start",
    "warming_up": "too few past outcomes to calibrate",
    "no_training_data": "no training days to calibrate on",
    "bounded": "cut to the largest return allowed",
    "window_open": "provisional, as its texts are still arriving",
    "stale": "its prices are out of date",
    "delisted": "its prices ended over a month before the other assets'",
    "unusable": "its prices cannot be used",
    "left_out": "this experiment has no day for it",
    # Why a forecast is nearly zero.
    "weak_record": "earlier stories foretold too little for the calibration to trust these",
    "cancelling": "its stories pull both ways",
    "routine": "the model reads its stories as routine news",
    "weak_sources": "its stories are from sources that have foretold little",
    "small_weight": "the weights that earlier days gave to such stories are small",
    "flat_fit": "the line fitted on the training days is near zero here",
}

_METHODS = {
    "mmarp": "The simulated market's excess demand, calibrated",
    "zero": "Always forecasts no change",
    "combined": "A blend of mmarp, words and your signals",
    "words": "A word model, trained on earlier stories and returns",
    "sentiment": "One prompt a story: is it good or bad?",
    "direction": "One prompt a story: will the price rise or fall?",
    "running_mean": "The asset's mean return so far",
    "last_return": "Repeats the last known return",
    "quoted_move": "Repeats the last move that a text quotes",
    "lstm": "An LSTM on texts and returns, as in the paper",
    "gru_attention": "A GRU with attention on texts and returns, as in the paper",
    "transformer": "A transformer on the texts, as in the paper",
}


def describe(result: Row) -> str:
    """What the method of a row of sql/test_results.sql is, in a line."""
    if not result["model"]:
        return _METHODS.get(result["method"], "A signal of your own, calibrated like the rest")
    asked = "One prompt a story, to" if result["is_calibrated"] else "The return in words, from"
    return _METHODS.get(result["method"], f"{asked} {result['model']}")


def number(value: float | None, form: str) -> str:
    return MISSING if value is None else format(value, form).replace("-", "\N{MINUS SIGN}")


def forecast(value: float) -> str:
    """In basis points where a percentage would round to nothing."""
    return f"{number(1e4 * value, '+z.2f')} bp" if 0 < abs(value) < 1e-4 else change(value)


def p_value(value: float | None) -> str:
    return "<0.001" if value is not None and value < 0.001 else number(value, ".3f")


change = partial(number, form="+z.2%")
correlation = partial(number, form="+z.3f")

FILTERS: dict[str, Callable[..., str]] = {
    "basis_points": lambda value: number(value and 1e4 * value, "+z.1f"),
    "change": change,
    "correlation": correlation,
    "thousands": partial(number, form=",d"),
    "decimal": partial(number, form="z.2f"),
    "forecast": forecast,
    "mse": partial(number, form=".2e"),
    "p_value": p_value,
    "share": partial(number, form=".0%"),
    "signed_share": partial(number, form="+z.1%"),
}
