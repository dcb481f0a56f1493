"""What all four functions promise about their input and output."""

from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pytest
from simulated_returns import method_rows, noise

from mmarp.statistics import accuracy, compare_methods, confidence_set, size_regression


def size_of_errors(rows, by):
    rows = rows.append_column("move_size", pc.abs(rows["y"])).append_column(
        "symbol", rows["method"]
    )
    return size_regression(rows, [*by, "method"], ["x"], "rank_y")


pytestmark = [
    pytest.mark.filterwarnings("error"),
    pytest.mark.parametrize(
        "measure",
        [
            partial(accuracy, system=["method"]),
            partial(compare_methods, leaders=["mmarp"]),
            partial(confidence_set, candidate=["method"]),
            size_of_errors,
        ],
        ids=["intervals", "comparisons", "set", "regression"],
    ),
]


def market(name, dates):
    rng = np.random.default_rng(dates)
    rows = method_rows(noise(rng, dates), mmarp=noise(rng, dates), rival=noise(rng, dates))
    return rows.append_column("market", pa.array([name] * len(rows), pa.string()))


def test_a_group_ignores_row_order_and_other_groups(measure):
    alone = market("b", 40)
    mixed = pa.concat_tables([market("a", 30), alone, market(None, 40)])
    mixed = mixed.take(np.random.default_rng(0).permutation(len(mixed)))

    found = measure(mixed, ["market"])

    assert found["market"].unique().to_pylist() == ["a", "b", None]
    assert found.filter(pc.field("market") == "b").equals(measure(alone, ["market"]))


def test_empty_input_keeps_the_schema(measure):
    rows = market("a", 30)

    assert measure(rows[:0], ["market"]).equals(measure(rows, ["market"])[:0])


@pytest.mark.parametrize(("dates", "has_figure"), [(1, False), (19, False), (20, True)])
def test_inference_needs_twenty_dates(measure, dates, has_figure):
    found = measure(market("a", dates), ["market"])
    inferred = found["ic_low"] if "ic_low" in found.column_names else found.columns[-1]

    assert set(inferred.is_valid().to_pylist()) == {has_figure}
