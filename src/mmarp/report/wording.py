"""How the page words statuses, timings and numbers."""

from collections.abc import Callable
from functools import partial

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
}


def number(value: float | None, form: str) -> str:
    return MISSING if value is None else format(value, form).replace("-", "\N{MINUS SIGN}")


def price(value: float | None) -> str:
    return number(value, ",.2f" if value and value >= 100 else "#.5g")


def p_value(value: float | None) -> str:
    return "<0.001" if value is not None and value < 0.001 else number(value, ".3f")


change = partial(number, form="+z.2%")
correlation = partial(number, form="+z.3f")

FILTERS: dict[str, Callable[..., str]] = {
    "change": change,
    "correlation": correlation,
    "thousands": partial(number, form=",d"),
    "decimal": partial(number, form="z.2f"),
    "mse": partial(number, form=".2e"),
    "p_value": p_value,
    "price": price,
    "share": partial(number, form=".0%"),
    "signed_share": partial(number, form="+z.1%"),
}
