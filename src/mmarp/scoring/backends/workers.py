"""Starts worker processes: on a Ray cluster if one is named, or else on this machine.

A Ray of our own would listen on the network and ask cloud metadata services where it runs, and no
public setting stops that.
"""

import logging
import os
import sys
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from importlib.util import find_spec
from typing import Any, Protocol

from mmarp.errors import MmarpError

# A worker that outlives a killed build ends by itself after this long.
_IDLE_SECONDS = 120


class Worker(Protocol):
    def submit(self, function: Callable[..., Any], *arguments: Any) -> Future[Any]: ...

    def kill(self) -> None: ...


class LocalWorker:
    def __init__(self, environment: dict[str, str]) -> None:
        from loky import ProcessPoolExecutor

        # loky would take a model's memory for a leak, and restart the process.
        settings = environment | {"LOKY_MAX_MEMORY_LEAK_SIZE": "1e15"}
        self._process = ProcessPoolExecutor(1, timeout=_IDLE_SECONDS, env=settings)

    def submit(self, function: Callable[..., Any], *arguments: Any) -> Future[Any]:
        return self._process.submit(function, *arguments)

    def kill(self) -> None:
        self._process.shutdown(kill_workers=True)


class _Caller:
    def call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        return function(*arguments)


class RayWorker:
    def __init__(self, ray: Any, share: dict[str, int]) -> None:
        self._ray, self._actor = ray, ray.remote(**share)(_Caller).remote()

    def submit(self, function: Callable[..., Any], *arguments: Any) -> Future[Any]:
        return self._actor.call.remote(function, *arguments).future()

    def kill(self) -> None:
        self._ray.kill(self._actor)


def worker_starters(concurrency: int) -> list[Callable[[], Worker]]:
    """One for each place that a worker can take."""
    if not (find_spec("ray") and find_spec("loky")):
        raise MmarpError("The ray back end needs its libraries: install mmarp with its ray extra.")
    if ray := _connected_ray():
        nodes = [node["Resources"] for node in ray.nodes() if node["Alive"]]
        return [partial(RayWorker, ray, share) for share in worker_shares(nodes, concurrency)]

    import loky
    import torch

    gpus = [str(number) for number in range(torch.cuda.device_count())]
    if gpus and (visible := os.environ.get("CUDA_VISIBLE_DEVICES")):
        gpus = visible.split(",")
    shares = worker_shares([{"CPU": loky.cpu_count(True), "GPU": len(gpus)}], concurrency)
    environments = [{"CUDA_VISIBLE_DEVICES": gpu} for gpu in gpus[: len(shares)]] or [
        {"OMP_NUM_THREADS": str(share["num_cpus"])} for share in shares
    ]
    return [partial(LocalWorker, environment) for environment in environments]


def worker_shares(nodes: list[dict[str, float]], concurrency: int) -> list[dict[str, int]]:
    """Each worker's resources: a GPU, or else cores. One that did not fit would never start."""
    if gpus := sum(int(node.get("GPU", 0)) for node in nodes):
        return [{"num_gpus": 1, "num_cpus": 0}] * min(concurrency, gpus)
    cores = [int(node.get("CPU", 0)) for node in nodes]
    # A cluster that scales up from nothing has no cores yet.
    count = min(concurrency, sum(cores)) or concurrency
    fitting = [
        share for share in range(1, max(cores) + 1) if sum(each // share for each in cores) >= count
    ]
    return [{"num_cpus": max(fitting, default=1)}] * count


def _connected_ray() -> Any:
    """The ray module, if this program has joined a cluster or `$RAY_ADDRESS` names one."""
    if "ray" in sys.modules and sys.modules["ray"].is_initialized():
        return sys.modules["ray"]
    if (address := os.environ.get("RAY_ADDRESS") or "local") == "local":
        return None
    import ray

    try:
        ray.init(address, logging_level=logging.ERROR)
    except ray.exceptions.AuthenticationError as error:
        raise MmarpError(f"The Ray cluster at {address} wants its token. {error}") from None
    except ConnectionError:
        raise MmarpError(f"No Ray cluster answers at {address}. Check RAY_ADDRESS.") from None
    return ray
