"""The benchmarks' results as Markdown."""

import numpy as np

from harness.timing import Row
from harness.workload import OPTIONS
from mmarp.scoring.tree import build_tree


def markdown(lines: list[dict[str, str]]) -> str:
    cells = [list(lines[0]), ["---"] * len(lines[0]), *(list(line.values()) for line in lines)]
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)


def speed_cells(row: Row) -> dict[str, str]:
    count, ours = len(row.prompts), row.timings["ours"]
    peers = {name: timing for name, timing in row.timings.items() if name != "ours"}
    gaps = [abs(_log_odds(peer.scores) - _log_odds(ours.scores)).max() for peer in peers.values()]
    return {
        "Model": row.model,
        "Context": row.context,
        "Prices": str(row.prices),
        "Tree tokens": f"{len(build_tree(row.continuations).tokens):,}",
        "Ours": f"{count / row.pass_seconds:.1f}",
        "Ours with tokenising": f"{count / ours.seconds:.1f}",
        **{
            name: f"{count / peer.seconds:.1f} ({peer.seconds / row.pass_seconds:.2f}x)"
            for name, peer in peers.items()
        },
        "Against the best": f"{min(p.seconds for p in peers.values()) / row.pass_seconds:.2f}x",
        "One at a time": (
            f"{1 / row.lone_prompt_seconds:.2f} "
            f"({count * row.lone_prompt_seconds / row.pass_seconds:.1f}x)"
        ),
        "Largest log-odds gap": ", ".join(f"{gap:.2g}" for gap in gaps),
        "Share of the limit": (
            f"{row.flops / row.pass_seconds / row.product_rate:.0%} "
            f"of {row.product_rate / 1e9:,.0f} GFLOP/s"
        ),
    }


def _log_odds(scores: np.ndarray) -> np.ndarray:
    return np.diff(scores.reshape(-1, len(OPTIONS)))
