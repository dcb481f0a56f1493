import pytest
from loopback_server import serve

from mmarp.errors import MmarpError
from mmarp.generation import load_generator


def completion(content):
    return 200, {"choices": [{"message": {"role": "assistant", "content": content}}]}


def shout(request):
    return completion(request.body["messages"][0]["content"].upper())


@pytest.mark.parametrize("path", ["/v1", "/v1/", "/v1/chat/completions"])
def test_a_request_is_greedy_and_carries_the_model_and_key(path, monkeypatch):
    monkeypatch.setenv("MMARP_API_KEY", "sk-test")
    with serve(shout) as server:
        answers = load_generator("gpt-4o", chat_url=server.url + path).generate([("up?", "")], 8)

    (request,) = server.requests
    assert answers == ["UP?"]
    assert request.path == "/v1/chat/completions"
    assert request.headers["Authorization"] == "Bearer sk-test"
    assert request.body == {
        "model": "gpt-4o",
        "messages": [{"role": "user", "content": "up?"}],
        "temperature": 0,
        "max_tokens": 8,
    }


def test_answers_keep_their_order_and_a_repeat_is_sent_once(monkeypatch):
    monkeypatch.delenv("MMARP_API_KEY", raising=False)
    with serve(shout) as server:
        generator = load_generator("any", chat_url=server.url)
        assert generator.generate([(text, "") for text in "cabac"], 8) == list("CABAC")
        assert generator.generate([], 8) == []

    assert [request.headers["Authorization"] for request in server.requests] == [None] * 3


@pytest.mark.parametrize(
    ("content", "answer"), [("The return is 1.5%", " 1.5%"), ("1.5%", "1.5%"), (None, "")]
)
def test_the_start_of_the_reply_is_asked_for_and_not_returned(content, answer):
    with serve(lambda _: completion(content)) as server:
        generator = load_generator("any", chat_url=server.url)
        assert generator.generate([("Forecast it.", "The return is")], 4) == [answer]

    assert server.requests[0].body["messages"][0]["content"].endswith(": The return is")
    assert server.requests[0].body["max_tokens"] > 4


@pytest.mark.parametrize("body", [{"choices": []}, {"text": "hello"}, []])
def test_another_kind_of_reply_is_an_error(body):
    with serve(lambda _: (200, body)) as server, pytest.raises(MmarpError, match="chat_url"):
        load_generator("any", chat_url=server.url).generate([("up?", "")], 8)


def test_a_stopped_generator_sends_nothing():
    with serve(shout) as server, pytest.raises(MmarpError, match="Interrupted"):
        generator = load_generator("any", chat_url=server.url)
        generator.stop.set()
        generator.generate([("up?", "")], 8)

    assert server.requests == []
