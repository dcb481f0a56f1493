"""Intervals and tests for forecasts. docs/statistics.md gives the methods and their limits.

arch and statsmodels take a second to import, so each is imported where it is first needed.
"""

from mmarp.statistics.blending import blend_weights
from mmarp.statistics.comparisons import compare_methods, confidence_set
from mmarp.statistics.correlations import correlations
from mmarp.statistics.intervals import metric_intervals
from mmarp.statistics.regression import size_regression

__all__ = [
    "blend_weights",
    "compare_methods",
    "confidence_set",
    "correlations",
    "metric_intervals",
    "size_regression",
]
