"""The ray back end, on processes of this machine and on a Ray cluster."""

import os
import signal
import threading
from unittest.mock import Mock, patch

import numpy as np
import pytest
import ray
from scoring_cases import branching_prompts

from mmarp.errors import MmarpError
from mmarp.generation import load_generator, open_generator
from mmarp.scoring import ScorerSpec, load_scorer, open_scorer
from mmarp.scoring.backends import worker_pool
from mmarp.scoring.backends.worker_pool import WorkerPool
from mmarp.scoring.backends.workers import worker_shares
from mmarp.scoring.base import Batch
from mmarp.scoring.loading.model_files import pinned_revisions


@pytest.fixture(scope="module", params=["local", "cluster"])
def place(request):
    with patch.dict(os.environ, RAY_USAGE_STATS_ENABLED="0", RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0"):
        os.environ.pop("RAY_ADDRESS", None)
        if request.param == "cluster":
            # Or else it would listen on the network, and ask cloud metadata services where it is.
            with (
                patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False),
                patch("ray._private.node.Node.start_api_server"),
            ):
                ray.init("local", num_cpus=2, include_dashboard=False)
        yield request.param
        assert ray.is_initialized() == (request.param == "cluster")
        ray.shutdown()


def light_pool(model, concurrency=2):
    """Its workers load no model."""
    return WorkerPool(ScorerSpec(model, "float32", "ray", concurrency=concurrency), repr)


def spread(pool, work, jobs):
    return list(pool.spread(work, jobs, threading.Event()))


def test_workers_score_as_this_process_does_and_keep_an_errors_message(place, tiny_llama):
    scorer = open_scorer(ScorerSpec(tiny_llama, "float32", "ray", concurrency=2))
    prompts, options = branching_prompts(scorer.tokenizer)
    batches = [Batch(n, prompts[n : n + 3], options[n : n + 3]) for n in range(12)]
    results = sorted(scorer.score_batches(batches), key=lambda result: result.number)
    expected = list(load_scorer(tiny_llama, "float32").score_batches(batches))
    for result, wanted in zip(results, expected, strict=True):
        np.testing.assert_allclose(result.scores, wanted.scores, rtol=0, atol=1e-5)
        assert result[2:] == wanted[2:]
    np.testing.assert_allclose(scorer.score(*batches[0][1:]), expected[0].scores, atol=1e-5)
    with pytest.raises(MmarpError, match=r"^A prompt is too long"):
        list(scorer.score_batches([Batch(0, ["1" * 9000], [[" more"]])]))


def test_workers_write_text_as_this_process_does(place, tiny_llama):
    messages = [(f"News {number}", "It is") for number in range(5)]
    generator = open_generator(ScorerSpec(tiny_llama, "float32", "ray"))
    expected = load_generator(tiny_llama, "float32").generate(messages, 4)
    assert (generator.generate(messages, 4), generator.precision) == (expected, "float32")


def test_a_worker_that_dies_loses_no_job(place, tiny_llama, tmp_path):
    def dying_once(_, job):
        if job == 2 and not (tmp_path / "died").exists():
            (tmp_path / "died").touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return job

    assert sorted(spread(light_pool(tiny_llama), dying_once, range(8))) == list(range(8))
    assert (tmp_path / "died").exists()


def test_a_job_that_always_fails_ends_the_call(place, tiny_llama, monkeypatch):
    monkeypatch.setattr(worker_pool, "_RETRIES", 1)
    with pytest.raises(MmarpError, match=r"(?s)A worker failed.*division by zero"):
        spread(light_pool(tiny_llama), lambda _, job: 1 / job, [0])


def test_stop_ends_the_call_and_draws_no_more_jobs(place, tiny_llama):
    jobs, stop = iter(range(100)), threading.Event()
    with pytest.raises(MmarpError, match="Interrupted"):
        for _ in light_pool(tiny_llama).spread(lambda _, job: job, jobs, stop):
            stop.set()
    assert next(jobs) <= 5


def test_workers_get_this_machines_revision_of_the_model(place, monkeypatch):
    monkeypatch.setattr(worker_pool, "hub_revisions", lambda model: {model: "0" * 40})

    def revisions(*_):
        from mmarp.scoring.loading import model_files

        return model_files.pinned_revisions

    assert spread(light_pool("example/tiny"), revisions, [1]) == [{"example/tiny": "0" * 40}]
    assert pinned_revisions == {}


@pytest.mark.parametrize("place", ["cluster"], indirect=True)
def test_a_busy_cluster_is_used_as_far_as_it_is_free(place, tiny_llama, monkeypatch):
    def occupy():
        actor = ray.remote(num_cpus=1)(type("Occupant", (), {"ready": lambda _: True})).remote()
        assert ray.get(actor.ready.remote())
        return actor

    occupants = [occupy()]
    assert sorted(spread(light_pool(tiny_llama), lambda _, job: job, range(4))) == [0, 1, 2, 3]
    occupants.append(occupy())
    monkeypatch.setattr(worker_pool, "START_SECONDS", 1)
    with pytest.raises(MmarpError, match="No worker started within 1 seconds"):
        spread(light_pool(tiny_llama), lambda _, job: job, [0])
    for actor in occupants:
        ray.kill(actor)


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (ray.exceptions.AuthenticationError("No token"), "wants its token. No token"),
        (ConnectionError(), "No Ray cluster answers at 127.0.0.1:1"),
    ],
)
def test_a_cluster_that_cannot_be_joined_is_explained(tiny_llama, monkeypatch, fault, message):
    monkeypatch.setenv("RAY_ADDRESS", "127.0.0.1:1")
    monkeypatch.setattr(ray, "is_initialized", lambda: False)
    monkeypatch.setattr(ray, "init", Mock(side_effect=fault))
    with pytest.raises(MmarpError, match=message):
        light_pool(tiny_llama)


@pytest.mark.parametrize(
    ("nodes", "concurrency", "shares"),
    [
        ([{"CPU": 8}], 2, [{"num_cpus": 4}] * 2),
        ([{"CPU": 8}, {"CPU": 8}], 3, [{"num_cpus": 4}] * 3),
        ([{"CPU": 2}], 5, [{"num_cpus": 1}] * 2),
        ([{}], 2, [{"num_cpus": 1}] * 2),
        ([{"CPU": 4}, {"CPU": 8, "GPU": 2}], 3, [{"num_gpus": 1, "num_cpus": 0}] * 2),
    ],
)
def test_every_worker_fits_the_cluster(nodes, concurrency, shares):
    assert worker_shares(nodes, concurrency) == shares
