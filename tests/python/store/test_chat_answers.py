import threading

import pyarrow as pa
import pytest
from loopback_server import serve

from mmarp.asking.answers import answer_requests, stored_answers
from mmarp.digests import digest
from mmarp.errors import MmarpError
from mmarp.scoring import ScorerSpec
from mmarp.store.answers import SCHEMA
from mmarp.store.parts import PartStore


def reply(content, finish_reason="stop"):
    return 200, {"choices": [{"message": {"content": content}, "finish_reason": finish_reason}]}


def ask(home, url, messages=("up?",), stop=None):
    request = {"model": "chat", "chat_url": url, "reply": "", "max_new_tokens": 12}
    requests = pa.Table.from_pylist([request | {"message": message} for message in messages])
    answered = answer_requests(requests, ScorerSpec(), home, stop or threading.Event(), print)
    return answered["answer"].to_pylist()


def test_two_servers_of_one_model_name_keep_their_own_answers(tmp_path):
    with serve(lambda _: reply("1%")) as one, serve(lambda _: reply("2%")) as other:
        urls = [one.url, other.url, f"{one.url}/?key=changed"]
        assert [ask(tmp_path, url) for url in urls] == [["1%"], ["2%"], ["1%"]]
    assert len(one.requests) == 1


def test_one_build_pays_once_for_two_urls_of_one_server_and_a_look_up_pays_nothing(tmp_path):
    with serve(lambda _: reply("1%")) as server:
        request = {"model": "chat", "message": "up?", "reply": "", "max_new_tokens": 12}
        urls = [server.url, f"{server.url}/?key=changed"]
        requests = pa.Table.from_pylist([request | {"chat_url": url} for url in urls])
        assert stored_answers(requests, ScorerSpec(), tmp_path) == [None, None]
        answer_requests(requests, ScorerSpec(), tmp_path, threading.Event(), print)
        assert stored_answers(requests, ScorerSpec(), tmp_path) == ["1%", "1%"]
    assert len(server.requests) == 1


def test_answers_that_version_0_1_0_stored_go_to_the_first_server_that_is_asked(tmp_path):
    earlier = PartStore(tmp_path / "scores", f"answers-{digest('chat', 'chat')}", SCHEMA)
    earlier.append(pa.table({"key": [digest("up?", "", 12)], "answer": ["9%"]}))
    with serve(lambda _: reply("1%")) as one, serve(lambda _: reply("2%")) as other:
        assert [ask(tmp_path, each.url) for each in (one, other, one)] == [["9%"], ["2%"], ["9%"]]
    assert one.requests == []


@pytest.mark.parametrize("first", [reply("-1", "length"), reply(" "), reply("I", "content_filter")])
def test_an_empty_or_cut_reply_is_not_stored(tmp_path, first):
    script = [first]
    with serve(lambda _: script[0]) as server:
        assert ask(tmp_path, server.url) == [""]
        script[0] = reply("-1.5%")
        assert ask(tmp_path, server.url) == ["-1.5%"]


def test_ctrl_c_reaches_a_paid_api(tmp_path):
    stop, released = threading.Event(), threading.Event()

    def interrupt(_):
        stop.set()
        released.wait(20)

    with serve(interrupt) as server:
        with pytest.raises(MmarpError, match="Interrupted"):
            ask(tmp_path, server.url, map(str, range(100)), stop)
        released.set()
    assert len(server.requests) <= 4
