import os
import signal

import numpy as np
import pytest
import ray
from scoring_cases import branching_prompts

from mmarp.errors import MmarpError
from mmarp.scoring import ScorerSpec, load_scorer, open_scorer
from mmarp.scoring.base import Batch
from mmarp.scoring.ray_cluster import worker_shares


@pytest.fixture(scope="module")
def scorer(tiny_llama):
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("RAY_ADDRESS", raising=False)
        yield open_scorer(ScorerSpec(tiny_llama, "float32", "ray", concurrency=2))
        ray.shutdown()


def process_ids(scorer):
    return ray.get([each.__ray_call__.remote(lambda _: os.getpid()) for each in scorer._workers])


def test_killing_a_worker_loses_and_changes_no_score(scorer, tiny_llama):
    prompts, options = branching_prompts(scorer.tokenizer)
    batches = [Batch(n, prompts[n : n + 3], options[n : n + 3]) for n in range(12)]
    first_ids = []

    def killing():
        first_ids.extend(process_ids(scorer))
        yield batches[0]
        # The last worker now holds the first batch, and is still loading the model for it.
        os.kill(first_ids[-1], signal.SIGKILL)
        yield from batches[1:]

    results = list(scorer.score_batches(killing()))
    assert sorted(number for number, _ in results) == list(range(12))
    expected = dict(load_scorer(tiny_llama, "float32").score_batches(batches))
    for number, scores in results:
        np.testing.assert_allclose(scores, expected[number], rtol=0, atol=1e-5)
    np.testing.assert_allclose(scorer.score(*batches[0][1:]), expected[0], rtol=0, atol=1e-5)
    assert len(first_ids) == 2
    assert set(first_ids) - set(process_ids(scorer)) == {first_ids[-1]}


def test_a_local_cluster_is_private(scorer):
    assert os.environ["RAY_USAGE_STATS_ENABLED"] == "0"
    assert [node["NodeManagerAddress"] for node in ray.nodes()] == ["127.0.0.1"]
    assert "dashboard" not in ray._private.worker.global_worker.node.all_processes


def test_a_workers_error_keeps_its_message(scorer):
    with pytest.raises(MmarpError, match=r"^A prompt is too long"):
        list(scorer.score_batches([Batch(0, ["1" * 9000], [[" more"]])]))


def test_stop_ends_the_call_and_draws_no_more_batches(scorer):
    batches = (Batch(number, ["It is"], [[" more"]]) for number in range(100))
    with pytest.raises(MmarpError, match="Interrupted"):
        for _ in scorer.score_batches(batches):
            scorer.stop.set()
    scorer.stop.clear()
    assert next(batches).number == 3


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
