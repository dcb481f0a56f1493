"""The weights with which several forecasts make one, as each outcome arrives."""

from collections.abc import Iterator, Sequence
from datetime import datetime

import numpy as np
import pyarrow as pa

from mmarp.statistics.groups import Record, tabulate

# The pull of the starting weights, in squared errors. The data outweigh it once a part's
# t-statistic is near 3.
PRIOR_PRECISION = 8


def blend_weights(parts: pa.Table, by: Sequence[str]) -> pa.Table:
    """Least squares without negative weights, starting from equal ones.

    `parts` has the `by` columns, method, symbol, trading_date, outcome_at, scaled_forecast and
    scaled_return. A missing forecast counts as 0.
    """
    fields = [
        pa.field("method", pa.string()),
        pa.field("fitted_through_at", pa.timestamp("us")),
        pa.field("weight", pa.float64()),
    ]
    return tabulate(parts, by, fields, _weights)


def _weights(parts: pa.Table) -> Iterator[Record]:
    from scipy.optimize import nnls

    rows = parts.to_pandas()
    methods = sorted(rows["method"].unique())
    day = ["outcome_at", "symbol", "trading_date", "scaled_return"]
    known = rows.dropna(subset="scaled_return")
    days = known.pivot(index=day, columns="method", values="scaled_forecast")
    days = days.reindex(columns=methods).fillna(0).sort_index()
    forecasts, returns = days.to_numpy(), days.index.get_level_values("scaled_return").to_numpy()
    instants, sizes = np.unique(days.index.get_level_values("outcome_at"), return_counts=True)
    products = np.cumsum(forecasts[:, :, None] * forecasts[:, None, :], axis=0)
    crosses, squares = np.cumsum(forecasts * returns[:, None], axis=0), np.cumsum(returns**2)

    # Each part is calibrated already, and they overlap: between their mean and their sum.
    start = np.full(len(methods), len(methods) ** -0.5)
    fits = {datetime.min: start}
    for instant, last in zip(instants.astype("datetime64[us]"), sizes.cumsum() - 1, strict=True):
        pull = PRIOR_PRECISION * (1 + squares[last]) / (2 + last)
        root = np.linalg.cholesky(products[last] + pull * np.eye(len(methods)))
        fits[instant.item()] = nnls(root.T, np.linalg.solve(root, crosses[last] + pull * start))[0]
    for fitted_at, weights in fits.items():
        for method, weight in zip(methods, weights, strict=True):
            yield {"method": method, "fitted_through_at": fitted_at, "weight": weight}
