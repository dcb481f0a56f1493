"""Decides which rows each model may learn from, and collects the forecasts."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
import pyarrow as pa

from mmarp.baselines.embeddings import embed
from mmarp.baselines.features import Features, kept_texts
from mmarp.baselines.training import predict, train

MIN_TRAINING_ROWS = 20
GROUP = ["experiment", "asset_class"]


def forecast_groups(
    samples: pa.Table, methods: Sequence[str], embedding_model: str
) -> Iterator[pd.DataFrame]:
    """Each group's rows, once for each method, with forecast_return and status added."""
    rows = samples.to_pandas().sort_values(["trading_date", "symbol"], ignore_index=True)
    rows["texts"] = rows["texts"].map(kept_texts)
    has_outcome = rows["is_fittable"].eq(True) & np.isfinite(rows["actual_return"].astype(float))
    rows["is_training"] = has_outcome & rows["split"].eq("train")
    rows["is_validation"] = has_outcome & rows["split"].eq("validation")
    groups = [group.assign(status=_status(group)) for _, group in rows.groupby(GROUP, dropna=False)]

    needed = (texts for group in groups for texts in group["texts"][group["status"] == "ok"])
    embeddings = embed({text for texts in needed for text in texts}, embedding_model)
    for group in groups:
        if group["status"].iloc[0] != "ok":
            yield from (group.assign(method=method, forecast_return=0.0) for method in methods)
            continue
        features = Features(group, embeddings)
        for method in methods:
            forecasts = features.to_returns(predict(train(method, features), features))
            yield group.assign(method=method, forecast_return=forecasts)


def _status(group: pd.DataFrame) -> str:
    if group["is_training"].sum() < MIN_TRAINING_ROWS:
        return "no_training_data"
    return "ok" if group["is_validation"].any() else "no_validation_data"
