"""Shared beginnings of texts or token lists."""

from collections.abc import Sequence
from typing import Any


def common_length(first: Sequence[Any], second: Sequence[Any]) -> int:
    """The length of the common prefix, by bisection, as slices compare at C speed."""
    low, high = 0, min(len(first), len(second))
    while low < high:
        middle = (low + high + 1) // 2
        if first[low:middle] == second[low:middle]:
            low = middle
        else:
            high = middle - 1
    return low


def runs_sharing(ordered: Sequence[Sequence[Any]], length: int) -> list[slice]:
    """Cuts sorted sequences into runs whose members share their first `length` items."""
    starts = [
        index
        for index, sequence in enumerate(ordered)
        if index == 0 or sequence[:length] != ordered[index - 1][:length]
    ]
    return [slice(*ends) for ends in zip(starts, [*starts[1:], len(ordered)], strict=False)]
