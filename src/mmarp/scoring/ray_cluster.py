"""Joins or starts a Ray cluster, and shares its hardware among workers."""

import logging
import os
from importlib.util import find_spec
from typing import Any
from unittest.mock import patch

from mmarp.errors import MmarpError


def connected_ray() -> Any:
    """The ray module, on the cluster at $RAY_ADDRESS or else on a private one on this machine."""
    if not find_spec("ray"):
        raise MmarpError("The ray back end needs Ray: install mmarp with its ray extra.")
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    import ray

    if ray.is_initialized():
        return ray
    if address := os.environ.get("RAY_ADDRESS"):
        try:
            ray.init(address, logging_level=logging.ERROR)
        except ConnectionError:
            raise MmarpError(f"No Ray cluster answers at {address}. Check RAY_ADDRESS.") from None
        return ray
    # By default Ray listens on the network, and its API server asks cloud metadata services
    # where it runs, even with the dashboard and usage statistics off. No argument stops either.
    with (
        patch.dict(os.environ, RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0"),
        patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False),
        patch("ray._private.node.Node.start_api_server"),
    ):
        ray.init("local", include_dashboard=False, logging_level=logging.ERROR)
    return ray


def worker_shares(nodes: list[dict[str, float]], concurrency: int) -> list[dict[str, int]]:
    """Each worker's resources: a GPU, or else cores. One that did not fit would wait for ever."""
    if gpus := sum(int(node.get("GPU", 0)) for node in nodes):
        return [{"num_gpus": 1, "num_cpus": 0}] * min(concurrency, gpus)
    cores = [int(node.get("CPU", 0)) for node in nodes]
    # A cluster that scales up from nothing has no cores yet.
    count = min(concurrency, sum(cores)) or concurrency
    fitting = [
        share for share in range(1, max(cores) + 1) if sum(each // share for each in cores) >= count
    ]
    return [{"num_cpus": max(fitting, default=1)}] * count
