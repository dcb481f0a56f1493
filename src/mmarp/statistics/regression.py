"""Whether a predictor says anything about the size of moves that a control does not."""

from collections.abc import Iterator, Sequence

import numpy as np
import pyarrow as pa

from mmarp.statistics.bootstrap import ROUNDING, Dates, hac_lags
from mmarp.statistics.groups import Record, float_fields, floats, in_date_order, tabulate


def size_regression(
    rows: pa.Table, by: Sequence[str], predictors: Sequence[str], control: str
) -> pa.Table:
    """One row per group and predictor, from OLS of move_size on the control and that predictor.

    `rows` has the `by` columns, symbol, trading_date, move_size, `control` and `predictors`.
    The coefficient is per standard deviation of the predictor. A row with a null in any of the
    three columns is left out of that regression.
    """

    def regress(group: pa.Table) -> Iterator[Record]:
        group = in_date_order(group)
        for predictor in predictors:
            columns = np.array([floats(group, name) for name in ("move_size", control, predictor)])
            is_known = np.isfinite(columns).all(axis=0)
            dates = Dates(group.filter(pa.array(is_known)))
            figures = _fit(columns[:, is_known], dates) if dates.are_enough else {}
            yield {"predictor": predictor, "n": int(is_known.sum()), **figures}

    fields = [
        pa.field("predictor", pa.string()),
        pa.field("n", pa.int64()),
        *float_fields("coefficient", "t_statistic", "p_value", "r2_gain"),
    ]
    return tabulate(rows, by, fields, regress)


def _fit(columns: np.ndarray, dates: Dates) -> Record:
    if not np.ptp(columns, axis=1).all():
        return {}
    correlations = np.corrcoef(columns)
    if abs(correlations[1, 2]) > 1 - ROUNDING:
        return {}
    from scipy.special import stdtr
    from statsmodels.regression.linear_model import OLS

    move_size, *regressors = columns
    standardised = [(values - values.mean()) / values.std() for values in regressors]
    fit = OLS(move_size, np.column_stack([np.ones_like(move_size), *standardised])).fit(
        cov_type="hac-groupsum", cov_kwds={"time": dates.numbers, "maxlags": hac_lags(dates.count)}
    )
    t_statistic = fit.tvalues[-1]
    return {
        "coefficient": fit.params[-1],
        "t_statistic": t_statistic,
        # Dates are the independent observations, however many assets each one has.
        "p_value": 2 * stdtr(dates.count - 1, -abs(t_statistic)),
        "r2_gain": fit.rsquared - correlations[0, 1] ** 2,
    }
