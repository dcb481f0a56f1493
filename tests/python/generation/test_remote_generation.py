import pytest
from loopback_server import serve

from mmarp.errors import MmarpError
from mmarp.generation import load_generator


def completion(content, finish_reason="stop"):
    return 200, {"choices": [{"message": {"content": content}, "finish_reason": finish_reason}]}


def key_variable(server):
    return "MMARP_API_KEY_127_0_0_1_" + server.url.rpartition(":")[2]


def shout(request):
    return completion(request.body["messages"][0]["content"].upper())


@pytest.mark.parametrize("path", ["/v1", "/v1/", "/v1/chat/completions"])
def test_a_request_is_greedy_and_carries_the_model_and_key(path, monkeypatch):
    with serve(shout) as server:
        monkeypatch.setenv(key_variable(server), "sk-test")
        answers = load_generator("gpt-4o", chat_url=server.url + path).generate([("up?", "")], 8)

    (request,) = server.requests
    assert answers == ["UP?"]
    assert request.path == "/v1/chat/completions"
    assert request.headers["Authorization"] == "Bearer sk-test"
    assert request.body == {
        "model": "gpt-4o",
        "messages": [{"role": "user", "content": "up?"}],
        "temperature": 0,
        "max_tokens": 264,
    }


def test_answers_keep_their_order_and_a_repeat_is_sent_once():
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


def test_a_key_goes_to_its_own_server_alone(monkeypatch):
    monkeypatch.setenv("MMARP_API_KEY", "for-the-scoring-server")
    with serve(shout) as own, serve(lambda _: (401, "")) as other:
        monkeypatch.setenv(key_variable(own), "sk-test")
        with pytest.raises(MmarpError, match=key_variable(other)):
            load_generator("any", chat_url=other.url).generate([("up?", "")], 8)

    assert other.requests[0].headers["Authorization"] is None


def test_a_reasoning_model_gets_the_settings_that_it_takes_and_room_to_think():
    def reason(request):
        if "max_tokens" in request.body:
            return 400, {"error": "'max_tokens' is not supported. Use 'max_completion_tokens'."}
        if "temperature" in request.body:
            return 400, {"error": "'temperature' does not support 0 with this model."}
        is_cut = request.body["max_completion_tokens"] < 1000
        return completion("", "length") if is_cut else completion("1.5%")

    with serve(reason) as server:
        assert load_generator("any", chat_url=server.url).generate([("up?", "")], 8) == ["1.5%"]
