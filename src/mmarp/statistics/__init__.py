"""Intervals and tests for forecasts. docs/statistics.md gives the methods and their limits.

SQL sums the rows of each date, and these functions work on the sums, so their cost does not grow
with the number of assets. arch and statsmodels are slow to import, so each waits until needed.
"""

from mmarp.statistics.blending import blend_weights, contributions
from mmarp.statistics.comparisons import compare_experiments, compare_methods, confidence_set
from mmarp.statistics.measures import accuracy, correlations, daily_means
from mmarp.statistics.regression import size_regression

__all__ = [
    "accuracy",
    "blend_weights",
    "compare_experiments",
    "compare_methods",
    "confidence_set",
    "contributions",
    "correlations",
    "daily_means",
    "size_regression",
]
