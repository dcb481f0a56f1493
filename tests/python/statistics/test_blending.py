from datetime import datetime

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from mmarp.statistics import blend_weights


def test_weights_start_equal_follow_the_evidence_and_are_never_negative():
    chance = np.random.default_rng(0)
    good, idle, wrong = chance.normal(0, 0.5, (3, 4000))
    days = pd.DataFrame(
        {
            "symbol": np.arange(4000) % 40,
            "outcome_at": pd.date_range("2024-01-01", periods=100).repeat(40),
            "scaled_return": good - wrong + chance.normal(size=4000),
        }
    ).assign(trading_date=lambda rows: rows.outcome_at)
    parts = pd.concat(
        days.assign(method=name, scaled_forecast=values)
        for name, values in {"good": good, "idle": idle, "wrong": wrong}.items()
    )
    weights = blend_weights(pa.Table.from_pandas(parts), []).to_pylist()
    assert [row["weight"] for row in weights[:3]] == pytest.approx([3**-0.5] * 3)
    assert weights[0]["fitted_through_at"] == datetime.min
    assert [row["weight"] for row in weights[-3:]] == pytest.approx([1, 0, 0], abs=0.1)
    assert min(row["weight"] for row in weights) == 0
