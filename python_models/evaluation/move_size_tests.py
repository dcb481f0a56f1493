"""One row per experiment, asset class and predictor: do the curves foretell large moves?"""

from mmarp.statistics import size_regression
from mmarp.warehouse.models import short_errors


@short_errors
def model(dbt, session):
    moves = dbt.ref("mmarp", "int_move_sizes")
    return size_regression(
        moves.to_arrow_table(),
        by=["experiment", "timing", "asset_class"],
        predictors=["flatness", "disagreement", "conviction"],
        control="volatility",
    )
