from mmarp.statistics import walk_forward
from mmarp.warehouse.models import short_errors


@short_errors
def model(dbt, session):
    signals = dbt.ref("int_signals")
    return walk_forward(
        signals.to_arrow_table(),
        by=["experiment", "method", "asset_class"],
        features=["own_signal", "peer_signal", "last_return"],
        target="scaled_return",
    )
