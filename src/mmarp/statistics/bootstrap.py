"""A block bootstrap over dates, which keeps a day's assets together and nearby days in order.

Every statistic here is a function of sums, so a draw reweights one sum per date and its cost
does not grow with the number of assets.
"""

import math
from functools import lru_cache

import numpy as np
import pyarrow as pa

SEED = 0
DRAWS = 2000
MIN_DATES = 20
LEVEL = 0.95
MIN_DEFINED_SHARE = 0.9
# A difference this small, relative to its terms, is rounding.
ROUNDING = 1e-10


def block_length(date_count: int) -> int:
    return math.ceil(date_count ** (1 / 3))


def hac_lags(date_count: int) -> int:
    """Bartlett weights over these lags span the same dates as one block."""
    return block_length(date_count) - 1


def correlation(x: np.ndarray, y: np.ndarray) -> float:
    return np.corrcoef(x, y)[0, 1] if np.ptp(x) and np.ptp(y) else np.nan


class Dates:
    """The dates of some rows, numbered in order."""

    def __init__(self, rows: pa.Table) -> None:
        distinct, self.numbers, self.row_counts = np.unique(
            rows["trading_date"].to_numpy(), return_inverse=True, return_counts=True
        )
        self.count = len(distinct)
        self.are_enough = self.count >= MIN_DATES

    def daily_means(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.numbers, values) / self.row_counts

    def drawn_means(self, values: np.ndarray) -> np.ndarray:
        """The mean over rows in each draw. Every call sees the same draws, so they are paired."""
        weights = _times_drawn(self.count)
        return (weights @ np.bincount(self.numbers, values)) / (weights @ self.row_counts)

    def drawn_correlations(self, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        """The pooled Pearson correlation in each draw; NaN where either side is constant."""
        x, y = x - x.mean(), y - y.mean()
        covariances = self.drawn_means(x * y) - self.drawn_means(x) * self.drawn_means(y)
        scales = np.sqrt(self._drawn_variances(x) * self._drawn_variances(y))
        return np.clip(covariances / scales, -1, 1)

    def _drawn_variances(self, values: np.ndarray) -> np.ndarray:
        squares = self.drawn_means(values**2)
        variances = squares - self.drawn_means(values) ** 2
        return np.where(variances > ROUNDING * squares, variances, np.nan)

    def interval(self, name: str, draws: np.ndarray) -> dict[str, float]:
        """`name`_low and `name`_high, or nothing if too many draws leave the figure undefined."""
        defined = draws[np.isfinite(draws)]
        if len(defined) < MIN_DEFINED_SHARE * len(draws):
            return {}
        tail = _tail_probability(self.count)
        low, high = np.quantile(defined, [tail, 1 - tail])
        return {f"{name}_low": low, f"{name}_high": high}


def _tail_probability(date_count: int) -> float:
    """The share of draws to cut from each end, widened as a t interval widens a normal one.

    Plain percentiles cover too rarely when there are few blocks: the draws' spread is then both
    too small and uncertain. Overlapping blocks carry 1.5 degrees of freedom each.
    """
    from scipy.special import ndtr, stdtrit

    blocks = date_count / block_length(date_count)
    quantile = stdtrit(1.5 * (blocks - 1), (1 - LEVEL) / 2)
    return float(ndtr(quantile * math.sqrt(blocks / (blocks - 1))))


@lru_cache(maxsize=8)
def _times_drawn(date_count: int) -> np.ndarray:
    """How often each date (column) appears in each draw (row)."""
    from arch.bootstrap import CircularBlockBootstrap

    sampler = CircularBlockBootstrap(block_length(date_count), np.arange(date_count), seed=SEED)
    counts = [np.bincount(sampler.update_indices(), minlength=date_count) for _ in range(DRAWS)]
    return np.array(counts, dtype=float)
