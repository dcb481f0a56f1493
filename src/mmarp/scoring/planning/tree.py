"""Plans a pass over the prefix tree of many token sequences. No tensors here.

Nodes are numbered depth first, so a node's descendants are the run from it to its `end`. Any
run of nodes therefore needs only itself and the ancestors of its first node. That one rule
shares contexts and preambles, packs small trees together and bounds memory.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from mmarp.scoring.planning.prefixes import common_length
from mmarp.scoring.planning.tokens import Continuation


@dataclass(frozen=True)
class Tree:
    tokens: np.ndarray
    positions: np.ndarray
    ends: np.ndarray
    # Read i adds the log-probability of token read_tokens[i], after node read_nodes[i], to
    # continuation read_owners[i]. Reads are in node order.
    read_nodes: np.ndarray
    read_tokens: np.ndarray
    read_owners: np.ndarray


@dataclass(frozen=True)
class Chunk:
    """Nodes computed together. Its keys are the ancestors of its first node, then its own nodes."""

    nodes: slice
    keys: np.ndarray
    # Which of the keys the next chunk needs. The last chunk keeps those of the last prompt.
    kept_keys: np.ndarray
    reads: slice


def build_tree(continuations: Sequence[Continuation]) -> Tree:
    size = 0
    tokens: list[int] = []
    positions: list[int] = []
    ends: list[tuple[list[int], int]] = []
    reads: list[tuple[int, int, int]] = []
    path: list[int] = []
    previous: list[int] = []
    inputs = [continuation.tokens[:-1] for continuation in continuations]
    for owner in sorted(range(len(inputs)), key=inputs.__getitem__):
        sequence = inputs[owner]
        shared = common_length(previous, sequence)
        ends.append((path[shared:], size))
        path[shared:] = range(size, size + len(sequence) - shared)
        tokens += sequence[shared:]
        positions += range(shared, len(sequence))
        size, previous = len(tokens), sequence
        whole, length = continuations[owner]
        reads += zip(path[-length:], whole[-length:], [owner] * length, strict=True)
    end_of = np.full(size, size)
    for closed, end in ends:
        end_of[closed] = end
    return Tree(np.array(tokens), np.array(positions), end_of, *np.array(sorted(reads)).T)


def even_slices(size: int, limit: int) -> list[slice]:
    """Near-equal parts of at most `limit`: a small remainder would multiply slowly."""
    edges = np.linspace(0, size, -(-size // limit) + 1).astype(int).tolist()
    return [slice(*ends) for ends in pairwise(edges)]


def plan_chunks(tree: Tree, limit: int, known: int = 0) -> Iterator[Chunk]:
    """The first `known` nodes, which must precede every read, are computed already."""
    ancestors = np.arange(known)
    for part in even_slices(len(tree.tokens) - known, limit):
        nodes = slice(known + part.start, known + part.stop)
        keys = np.concatenate([ancestors, np.arange(nodes.start, nodes.stop)])
        kept_keys = np.flatnonzero(tree.ends[keys] > min(nodes.stop, len(tree.tokens) - 1))
        reads = slice(*np.searchsorted(tree.read_nodes, [nodes.start, nodes.stop]))
        yield Chunk(nodes, keys, kept_keys, reads)
        ancestors = keys[kept_keys]


def visible_keys(
    tree: Tree, queries: np.ndarray, keys: np.ndarray, window: int | None
) -> tuple[np.ndarray, np.ndarray]:
    """Which of `keys` some query attends to, and for each query which of those it sees."""
    near = np.flatnonzero((keys <= queries[-1]) & (tree.ends[keys] > queries[0]))
    key, query = keys[near], queries[:, None]
    sees = (key <= query) & (query < tree.ends[key])
    if window:
        sees &= tree.positions[query] - tree.positions[key] < window
    is_seen = sees.any(axis=0)
    return near[is_seen], sees[:, is_seen]
