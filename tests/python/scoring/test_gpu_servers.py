"""vLLM and SGLang, against stand-ins."""

import shutil
import threading
from contextlib import contextmanager

import pytest
from loopback_server import serve
from scoring_cases import assert_scores_as
from server_stand_ins import STAND_INS
from tiny_models import tiny_tokenizer

from mmarp.errors import MmarpError
from mmarp.generation import load_generator, open_generator
from mmarp.scoring import ScorerSpec, open_scorer
from mmarp.scoring.backends import servers

CASE = ["It is"], [[" more", " less"]]
only_vllm = pytest.mark.parametrize("backend", ["vllm"], indirect=True)


def grid(count):
    return [f"At {number}" for number in range(count)], [[" more", " less"]] * count


@pytest.fixture(params=STAND_INS)
def backend(request):
    return request.param


@pytest.fixture
def model(tiny_llama, tmp_path):
    """The client's copy has no weights."""
    return str(shutil.copytree(tiny_llama, tmp_path / "m", ignore=lambda *_: ["model.safetensors"]))


@pytest.fixture
def stand_in(backend, tiny_llama, model):
    return STAND_INS[backend](tiny_llama, model)


@pytest.fixture
def connect(backend, model):
    @contextmanager
    def connected(answer, concurrency=2, opener=open_scorer):
        with serve(answer) as server:
            spec = ScorerSpec(model, "auto", backend, server.url + "/v1/", "tiny", concurrency)
            yield opener(spec), server.requests

    return connected


def test_scores_equal_the_plain_pass(connect, stand_in, monkeypatch):
    monkeypatch.setenv("MMARP_API_KEY", "example-key")
    with connect(stand_in) as (scorer, requests):
        assert_scores_as(scorer, stand_in.network)
    assert {request.headers["Authorization"] for request in requests} == {"Bearer example-key"}


def test_prompts_go_in_batches(connect, stand_in):
    with connect(stand_in) as (scorer, requests):
        scorer.score(*grid(300))
    bodies = [request.body for request in requests if request.path.endswith(("ns", "score"))]
    assert [len(body.get("items") or body["prompt"]) for body in bodies] == [150, 150]


def test_a_server_that_runs_another_model_is_refused(connect, stand_in):
    stand_in.name = stand_in.root = "example/larger"
    with connect(stand_in) as (scorer, _), pytest.raises(MmarpError, match="runs example/larger"):
        scorer.score(*CASE)


def test_a_model_that_is_served_under_an_alias_is_asked_for_by_it(connect, stand_in):
    stand_in.name = "alias"
    with connect(stand_in) as (scorer, requests):
        scorer.score(*CASE)
    assert requests[-1].body["model"] == "alias"


def test_a_bfloat16_head_is_refused_with_the_flag_that_mends_it(connect, stand_in, backend):
    stand_in.rounds_logits = True
    flag = {"vllm": "head_dtype", "sglang": "enable-fp32-lm-head"}[backend]
    with connect(stand_in) as (scorer, _), pytest.raises(MmarpError, match=flag):
        scorer.score(*grid(10))


def test_the_server_writes_the_text_that_this_machine_would(connect, stand_in, tiny_llama):
    messages = [("Shares rose.", "It is"), ("Oil fell.", "")]
    with connect(stand_in, opener=open_generator) as (generator, _):
        written = generator.generate(messages, 4)
    assert written == load_generator(tiny_llama, "float32").generate(messages, 4)


@only_vllm
def test_a_release_that_ignores_token_ids_is_explained(connect, stand_in):
    stand_in.takes_ids = False
    with connect(stand_in) as (scorer, _), pytest.raises(MmarpError, match="logprob_token_ids"):
        scorer.score(*CASE)


def test_more_options_than_one_reply_may_list(connect, stand_in):
    with connect(stand_in) as (scorer, _):
        assert scorer.score(["1"], [list("ABCDEFGHIJKLMNOPQRSTUVWXYZ")]).shape == (1, 26)


@pytest.mark.parametrize(
    ("flaw", "message"),
    [
        ({"forced_score": -9999.0}, "no exact log-probability"),
        ({"forced_score": 3.5}, "must report raw log-probabilities"),
        ({"context": 1}, "cut or changed a prompt"),
        ({"tokenizer": tiny_tokenizer("pieces")}, "tokenises text differently"),
    ],
)
def test_an_inexact_answer_is_an_error(connect, stand_in, flaw, message):
    vars(stand_in).update(flaw)
    with connect(stand_in) as (scorer, _), pytest.raises(MmarpError, match=message):
        scorer.score(*CASE)


def test_another_kind_of_server_is_explained(connect, backend):
    with (
        connect(lambda _: (200, {})) as (scorer, _),
        pytest.raises(MmarpError, match=f"as {backend}"),
    ):
        scorer.score(*CASE)


@only_vllm
def test_a_busy_server_is_asked_again(connect, stand_in):
    refusals = {2: (429, {})}
    with connect(lambda r: refusals.get(len(requests)) or stand_in(r)) as (scorer, requests):
        assert (scorer.score(*CASE) < 0).all()
    assert len(requests) == 3


@only_vllm
def test_concurrency_bounds_the_requests_in_flight(connect, stand_in, monkeypatch):
    monkeypatch.setattr(servers.Vllm, "prompts_per_request", 1)
    room, gathering = threading.Semaphore(3), threading.Barrier(3)

    def answer(request):
        if not room.acquire(blocking=False):
            return 400, {"error": "a fourth request"}
        if request.path != "/tokenize":
            gathering.wait(30)
        reply = stand_in(request)
        room.release()
        return reply

    with connect(answer, concurrency=3) as (scorer, _):
        assert (scorer.score([f"At {n}" for n in range(9)], [[" more"]] * 9) < 0).all()


def test_a_replaced_stop_is_honoured(connect, stand_in):
    with connect(stand_in) as (scorer, requests):
        scorer.stop = threading.Event()
        scorer.stop.set()
        with pytest.raises(MmarpError, match="Interrupted"):
            scorer.score(*CASE)
    assert requests == []
