"""The benchmarks' results as Markdown."""

import numpy as np

from harness.engines import OURS, REFERENCE
from harness.timing import Timing
from harness.workload import OPTIONS


def markdown(lines: list[dict[str, str]]) -> str:
    cells = [list(lines[0]), ["---"] * len(lines[0]), *(list(line.values()) for line in lines)]
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)


def speed_cells(timings: dict[str, Timing]) -> dict[str, str]:
    """One shape's rate and error for each engine, and our lead over the best comparable peer."""
    exact = _log_odds(timings[REFERENCE].scores)
    errors = {
        name: np.sqrt(np.mean((_log_odds(timing.scores) - exact) ** 2))
        for name, timing in timings.items()
    }
    rivals = [name for name in timings if name != OURS and errors[name] <= 2 * errors[OURS]]
    lead = min(timings[name].seconds for name in rivals) / timings[OURS].seconds
    cells = {
        name: f"{len(exact) / timing.seconds:.3g} ({errors[name]:.2f})"
        for name, timing in timings.items()
    }
    return cells | {"Lead": f"{lead:.2f}"}


def _log_odds(scores: np.ndarray) -> np.ndarray:
    return np.diff(scores.reshape(-1, len(OPTIONS)))
