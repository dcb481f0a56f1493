"""One system's sums by date, from which every figure follows.

With x a forecast and y its outcome, the sums are n, x, y, xx, yy and xy. A prefix marks those of
another pair, such as their ranks.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from mmarp.statistics.bootstrap import ROUNDING, Dates
from mmarp.statistics.groups import Record

Sums = Mapping[str, np.ndarray]
CORRELATION = (-1, 1)


@dataclass(frozen=True)
class System:
    dates: Dates
    daily: Sums

    @cached_property
    def totals(self) -> Sums:
        """Each sum over all dates, followed by its draws."""
        stacked = np.array(list(self.daily.values()))
        return dict(zip(self.daily, self.dates.totals(stacked), strict=True))

    @property
    def n(self) -> int:
        return round(self.daily["n"].sum())

    @property
    def has_rows(self) -> np.ndarray:
        return self.daily["n"] > 0

    @property
    def has_forecasts(self) -> np.ndarray:
        """A few lucky forecasts among zeros must not get a narrow, flattering interval."""
        return self.daily["xx"] > 0

    def on(self, is_kept: np.ndarray) -> System:
        if is_kept[self.has_rows].all():
            return self
        return System(self.dates, {name: sums * is_kept for name, sums in self.daily.items()})

    def mean(self, name: str, daily: np.ndarray) -> Record:
        """Of a figure that some dates have, and the rest leave NaN."""
        is_known = np.isfinite(daily)
        total, count = self.dates.totals(np.array([np.where(is_known, daily, 0), is_known]))
        return self.dates.estimate(name, total / count, is_known)


def systems(rows: pd.DataFrame, keys: Sequence[str]) -> Iterator[tuple[Record, System]]:
    """The rows of each key, on the dates of all, so that their draws are paired.

    `rows` has trading_date, the sums as doubles, and horizon_days if that is not 1.
    """
    distinct, places = np.unique(rows["trading_date"].to_numpy(), return_inverse=True)
    dates = Dates(len(distinct), int(rows["horizon_days"].max()) if "horizon_days" in rows else 1)
    sums = rows.select_dtypes(float).fillna(0)
    values = sums.to_numpy()
    for key, members in sorted(rows.groupby(list(keys)).indices.items()):
        daily = np.zeros((dates.count, values.shape[1]))
        daily[places[members]] = values[members]
        names = dict(zip(keys, key if len(keys) > 1 else [key], strict=True))
        yield names, System(dates, dict(zip(sums.columns, daily.T, strict=True)))


def pair_sums(total: Callable[[np.ndarray], np.ndarray], x: np.ndarray, y: np.ndarray) -> Sums:
    terms = {"n": np.ones_like(x), "x": x, "y": y, "xx": x * x, "yy": y * y, "xy": x * y}
    return {name: total(values) for name, values in terms.items()}


def correlation(sums: Sums, prefix: str = "") -> np.ndarray:
    """Pearson's; NaN where either side is constant."""
    n, x, y, xx, yy, xy = (sums[prefix + name] for name in ("n", "x", "y", "xx", "yy", "xy"))
    x_spread, y_spread = xx - x * x / n, yy - y * y / n
    varies = (x_spread > ROUNDING * xx) & (y_spread > ROUNDING * yy)
    ratio = (xy - x * y / n) / np.sqrt(x_spread) / np.sqrt(y_spread)
    return np.where(varies, np.clip(ratio, *CORRELATION), np.nan)


def squared_error(sums: Sums) -> np.ndarray:
    return (sums["xx"] - 2 * sums["xy"] + sums["yy"]) / sums["n"]


def ic_lead(name: str, ours: System, theirs: System) -> Record:
    lead = correlation(ours.totals) - correlation(theirs.totals)
    is_evidence = min(ours.has_forecasts, theirs.has_forecasts, key=np.sum)
    return ours.dates.estimate(name, lead, is_evidence)
