"""A block bootstrap over dates, which keeps a day's assets together and nearby days in order."""

import math
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from mmarp.statistics.groups import Record

SEED = 0
DRAWS = 2000
MIN_DATES = 20
MIN_HORIZONS = 5
TAILS = [0.025, 0.975]
MIN_DEFINED_SHARE = 0.9
# A difference this small, relative to its terms, is rounding.
ROUNDING = 1e-10


@dataclass(frozen=True)
class Dates:
    """A run of trading days. Returns over `horizon` days overlap those of their neighbours."""

    count: int
    horizon: int = 1

    @property
    def block_length(self) -> int:
        return math.ceil(self.count ** (1 / 3)) + 2 * (self.horizon - 1)

    @property
    def hac_lags(self) -> int:
        """Bartlett weights over these lags span the same dates as one block."""
        return self.block_length - 1

    @property
    def are_enough(self) -> bool:
        return self.count >= max(MIN_DATES, MIN_HORIZONS * self.horizon)

    def totals(self, daily: np.ndarray) -> np.ndarray:
        """Sums over the last axis: as it is, then in each draw. All calls see the same draws."""
        if not self.are_enough:
            return daily.sum(axis=-1, keepdims=True)
        return daily @ _times_drawn(self)

    def estimate(
        self,
        name: str,
        values: np.ndarray,
        is_evidence: np.ndarray,
        bounds: tuple[float, float] = (-math.inf, math.inf),
    ) -> Record:
        """A figure of `totals`, with its 95% interval if enough dates are evidence for it."""
        value, draws = values[0], values[1:][np.isfinite(values[1:])]
        if is_evidence.sum() < MIN_DATES or len(draws) < MIN_DEFINED_SHARE * DRAWS:
            return {name: value}
        touched = len(np.unique(np.flatnonzero(is_evidence) // self.block_length))
        widening = _widening(min(self.count / self.block_length, touched))
        # np.quantile's result, without its overhead. A build takes thousands.
        ends = np.interp(np.multiply(TAILS, len(draws) - 1), np.arange(len(draws)), np.sort(draws))
        low, high = np.clip(value + widening * (ends - value), *bounds)
        return {name: value, f"{name}_low": low, f"{name}_high": high}


@cache
def _widening(blocks: float) -> float:
    """As a t interval widens a normal one.

    Plain percentiles cover too rarely when there are few blocks: the draws' spread is then both
    too small and uncertain. Overlapping blocks carry 1.5 degrees of freedom each.
    """
    from scipy.special import ndtri, stdtrit

    if blocks < 2:
        return math.nan
    ratio = stdtrit(1.5 * (blocks - 1), TAILS[0]) / ndtri(TAILS[0])
    return ratio * math.sqrt(blocks / (blocks - 1))


@lru_cache(maxsize=8)
def _times_drawn(dates: Dates) -> np.ndarray:
    """How often each date (row) appears in the sample itself and in each draw (columns)."""
    count, length = dates.count, dates.block_length
    starts = np.random.default_rng(SEED).integers(count, size=(DRAWS, -(-count // length), 1))
    drawn = (starts + np.arange(length)).reshape(DRAWS, -1)[:, :count] % count
    cells = np.vstack([np.arange(count), drawn]) * (DRAWS + 1) + np.arange(DRAWS + 1)[:, None]
    return np.bincount(cells.ravel(), minlength=cells.size).reshape(count, -1).astype(float)
