"""Whether a predictor says anything about the size of moves that a control does not."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
import pyarrow as pa

from mmarp.statistics.bootstrap import ROUNDING, Dates
from mmarp.statistics.groups import N, Record, float_fields, tabulate


def size_regression(
    rows: pa.Table, by: Sequence[str], predictors: Sequence[str], control: str
) -> pa.Table:
    """One row per group and predictor, from OLS of move_size on the control and that predictor.

    `rows` has the `by` columns, symbol, trading_date, move_size, `control` and `predictors`.
    The coefficient is per standard deviation of the predictor. A row with a null in any of the
    three columns is left out of that regression.
    """

    def regress(group: pd.DataFrame) -> Iterator[Record]:
        # One fixed order, so that even rounding does not depend on how the rows arrived.
        group = group.sort_values(["trading_date", "symbol"])
        for predictor in predictors:
            columns = group[["move_size", control, predictor]].to_numpy(float).T
            is_known = np.isfinite(columns).all(axis=0)
            figures = _fit(columns[:, is_known], group["trading_date"][is_known])
            yield {"predictor": predictor, "n": int(is_known.sum()), **figures}

    fields = [
        pa.field("predictor", pa.string()),
        N,
        *float_fields("coefficient", "t_statistic", "p_value", "r2_gain"),
    ]
    return tabulate(rows, by, fields, regress)


def _fit(columns: np.ndarray, trading_dates: pd.Series) -> Record:
    numbers, dates = trading_dates.factorize()[0], Dates(trading_dates.nunique())
    if not dates.are_enough or not np.ptp(columns, axis=1).all():
        return {}
    correlations = np.corrcoef(columns)
    if abs(correlations[1, 2]) > 1 - ROUNDING:
        return {}
    from scipy.special import stdtr
    from statsmodels.regression.linear_model import OLS

    move_size, *regressors = columns
    standardised = [(values - values.mean()) / values.std() for values in regressors]
    fit = OLS(move_size, np.column_stack([np.ones_like(move_size), *standardised])).fit(
        cov_type="hac-groupsum", cov_kwds={"time": numbers, "maxlags": dates.hac_lags}
    )
    t_statistic = fit.tvalues[-1]
    return {
        "coefficient": fit.params[-1],
        "t_statistic": t_statistic,
        # Dates are the independent observations, however many assets each one has.
        "p_value": 2 * stdtr(dates.count - 1, -abs(t_statistic)),
        "r2_gain": fit.rsquared - correlations[0, 1] ** 2,
    }
