"""Against a stand-in that follows vLLM's documented protocol, with a real model behind it."""

import shutil
import threading
from contextlib import contextmanager

import pytest
import torch
from loopback_server import serve
from scoring_cases import assert_scores_as
from tiny_models import tiny_tokenizer
from transformers import AutoModelForCausalLM

from mmarp.errors import MmarpError
from mmarp.scoring import ScorerSpec, open_scorer

CASE = ["It is"], [[" more", " less"]]


class StandIn:
    def __init__(self, model):
        self.network = AutoModelForCausalLM.from_pretrained(model)
        self.tokenizer = tiny_tokenizer()
        self.takes_ids, self.context, self.forced_score = True, 8192, None

    def __call__(self, request):
        body = request.body
        if request.path == "/tokenize":
            return 200, {"tokens": self.tokenizer.encode(body["prompt"], add_special_tokens=False)}
        if request.path != "/v1/completions" or body["logprobs"] > 20:
            return 400, {"error": {"message": "bad request"}}
        prompt = body["prompt"][-self.context :]
        with torch.no_grad():
            scores = self.network(torch.tensor([prompt])).logits[0, -1].log_softmax(-1)
        likeliest = scores.topk(body["logprobs"]).indices.tolist()
        ids = [likeliest[0], *((self.takes_ids and body["logprob_token_ids"]) or likeliest)]
        listed = {f"token_id:{each}": self.forced_score or scores[each].item() for each in ids}
        choice = {"logprobs": {"top_logprobs": [listed]}}
        return 200, {"choices": [choice], "usage": {"prompt_tokens": len(prompt)}}


@pytest.fixture
def stand_in(tiny_llama):
    return StandIn(tiny_llama)


@pytest.fixture
def connect(tiny_llama, tmp_path):
    """The client's copy of the model has no weights."""
    model = shutil.copytree(tiny_llama, tmp_path / "m", ignore=lambda *_: ["model.safetensors"])

    @contextmanager
    def connected(answer, concurrency=2):
        with serve(answer) as server:
            spec = ScorerSpec(str(model), "auto", "vllm", server.url + "/v1/", "tiny", concurrency)
            yield open_scorer(spec), server.requests

    return connected


def test_scores_equal_the_plain_pass(connect, stand_in, monkeypatch):
    monkeypatch.setenv("MMARP_API_KEY", "example-key")
    with connect(stand_in) as (scorer, requests):
        assert_scores_as(scorer, stand_in.network)
    assert {request.headers["Authorization"] for request in requests} == {"Bearer example-key"}
    prompts = [tuple(request.body["prompt"]) for request in requests[2:]]
    assert len(prompts) == len(set(prompts))


def test_more_options_than_one_reply_may_list(connect, stand_in):
    with connect(stand_in) as (scorer, _):
        assert scorer.score(["1"], [list("ABCDEFGHIJKLMNOPQRSTUVWXYZ")]).shape == (1, 26)


@pytest.mark.parametrize(
    ("flaw", "message"),
    [
        ({"takes_ids": False}, "no exact log-probability .* logprob_token_ids"),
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


def test_another_kind_of_server_is_explained(connect):
    with connect(lambda _: (200, {})) as (scorer, _), pytest.raises(MmarpError, match="as vllm"):
        scorer.score(*CASE)


def test_a_busy_server_is_asked_again(connect, stand_in):
    refusals = {3: (429, {})}
    with connect(lambda r: refusals.get(len(requests)) or stand_in(r)) as (scorer, requests):
        assert (scorer.score(*CASE) < 0).all()
    assert len(requests) == 4


def test_concurrency_bounds_the_requests_in_flight(connect, stand_in):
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
