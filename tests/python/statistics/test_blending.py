from datetime import datetime

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from mmarp.statistics import blend_weights, contributions


def market(**extra):
    """Each of `extra` makes a further part from the good one."""
    chance = np.random.default_rng(0)
    good, idle, wrong = chance.normal(0, 0.5, (3, 4000))
    parts = {"good": good, "idle": idle, "wrong": wrong}
    parts |= {name: make(good) for name, make in extra.items()}
    outcomes = pd.date_range("2024-01-01", periods=100).repeat(40)
    days = {
        "trading_date": outcomes.date,
        "split": ["test"] * 4000,
        "cutoff_at": outcomes - pd.Timedelta(hours=1),
        "outcome_at": outcomes,
        "scaled_return": good - wrong + chance.normal(size=4000),
        "parts": [
            [{"method": name, "scaled_forecast": one[row]} for name, one in parts.items()]
            for row in range(4000)
        ],
    }
    return pa.table(days), [], list(parts)


def test_weights_start_equal_follow_the_evidence_and_are_never_negative():
    weights = blend_weights(*market()).to_pylist()
    assert [row["weight"] for row in weights[:3]] == pytest.approx([2**-0.5] * 3)
    assert weights[0]["fitted_through_at"] == datetime.min
    assert [row["weight"] for row in weights[-3:]] == pytest.approx([1, 0, 0], abs=0.1)
    assert min(row["weight"] for row in weights) == 0


def test_a_signal_that_has_yet_to_start_changes_no_weight():
    later = blend_weights(*market(later=lambda good: 0 * good)).to_pandas()
    before = blend_weights(*market()).to_pandas()
    assert list(later[later.method != "later"].weight) == pytest.approx(list(before.weight))


def test_a_method_adds_only_what_no_other_has():
    alone = contributions(*market()).to_pandas().set_index("method")
    twinned = contributions(*market(twin=lambda good: good)).to_pandas().set_index("method")
    assert alone.ic_difference_low["good"] > 0.3
    assert abs(alone.ic_difference["idle"]) < 0.02
    assert abs(twinned.ic_difference["good"]) < 0.02
