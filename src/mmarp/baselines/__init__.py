"""The paper's three deep baselines. Importing this package does not import torch."""

from collections.abc import Sequence

import pyarrow as pa

from mmarp.errors import MmarpError

DEEP_METHODS = ("lstm", "gru_attention", "transformer")
EMBEDDING_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
SCHEMA = pa.schema(
    {
        "experiment": pa.string(),
        "symbol": pa.string(),
        "trading_date": pa.date32(),
        "method": pa.string(),
        "forecast_return": pa.float64(),
        "status": pa.string(),
    }
)


def deep_forecasts(
    samples: pa.Table, methods: Sequence[str], embedding_model: str = EMBEDDING_MODEL
) -> pa.Table:
    """One row per sample and method, from a model trained per experiment and asset class.

    `samples` has experiment, symbol, asset_class, trading_date, split, texts, past_returns (oldest
    first), actual_return and is_fittable. Only fittable outcomes are read: those of the train
    split to learn, and those of the validation split to stop. So a forecast in either split is
    not out of sample. The status is ok, or no_training_data or no_validation_data with 0.
    """
    if unknown := sorted(set(methods) - set(DEEP_METHODS)):
        raise MmarpError(f"{unknown[0]!r} is no deep baseline; use {', '.join(DEEP_METHODS)}.")
    if not (methods and samples.num_rows):
        return SCHEMA.empty_table()
    from mmarp.baselines.forecasts import forecast_groups

    frames = forecast_groups(samples, sorted(set(methods)), embedding_model)
    return pa.concat_tables(
        pa.Table.from_pandas(frame, SCHEMA, preserve_index=False).replace_schema_metadata()
        for frame in frames
    )
