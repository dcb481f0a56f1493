import email.utils
import logging
import threading
import time

import httpx
import pytest
from loopback_server import serve

from mmarp import http
from mmarp.errors import MmarpError


@pytest.fixture(autouse=True)
def two_quick_retries(monkeypatch):
    monkeypatch.setattr(http, "RETRY_WAITS", (0.0, 0.0))


def client(url, **settings):
    return http.JsonClient(url, threading.Event(), **settings)


def test_replies_keep_their_order_and_requests_overlap_up_to_the_limit():
    three_at_once, places = threading.Barrier(3, timeout=20), threading.Semaphore(3)

    def double(request):
        if not places.acquire(blocking=False):
            return 400, "too many at once"
        three_at_once.wait()
        places.release()
        return 200, 2 * request.body

    with serve(double) as server:
        replies = client(f"{server.url}/v1/?version=7", concurrency=3).post_all("/x", range(9))

    assert replies == list(range(0, 18, 2))
    assert {request.path for request in server.requests} == {"/v1/x?version=7"}


@pytest.mark.parametrize("failure", [(429, ""), (503, ""), None])
def test_a_passing_failure_is_retried(failure):
    script = [failure, failure, (200, "done")]

    with serve(lambda _: script.pop(0)) as server:
        assert client(server.url).post("x", {}) == "done"


@pytest.mark.parametrize(
    ("reply", "attempts", "message"),
    [
        ((500, "out of memory"), 3, "answered 500.*out of memory"),
        (None, 3, "gave no answer"),
        ((404, "no such model"), 1, "answered 404.*no such model"),
        ((200, b"<html>"), 1, "did not answer in JSON"),
        ((429, "", ("Retry-After", "3600")), 1, "pause of 3600 s"),
    ],
)
def test_a_lasting_failure_is_explained(reply, attempts, message):
    with serve(lambda _: reply) as server, pytest.raises(MmarpError, match=message):
        client(server.url).post("x", {})

    assert len(server.requests) == attempts


def test_a_retry_waits_as_long_as_the_server_asks():
    waits = []

    class Clock:
        wait = waits.append

    in_a_minute = email.utils.formatdate(time.time() + 60, usegmt=True)
    script = [(429, "", ("Retry-After", value)) for value in ("7", in_a_minute, "soon")]
    with (
        serve(lambda _: script.pop(0)) as server,
        httpx.Client() as session,
        pytest.raises(MmarpError, match="429"),
    ):
        client(server.url)._send(session, server.url, {}, Clock)

    assert waits[0] == 7
    assert 7 < waits[1] <= 60


@pytest.mark.parametrize(
    "reply", [(400, "sk-secret, hunter2 and t0ken are wrong"), (401, "sk-sec*** is wrong")]
)
def test_credentials_reach_no_message_or_log(reply, caplog, monkeypatch):
    monkeypatch.setenv("KEY", "sk-secret\n")
    caplog.set_level(logging.DEBUG)
    with serve(lambda _: reply) as server, pytest.raises(MmarpError) as raised:
        url = server.url.replace("//", "//ann:hunter2@") + "?token=t0ken"
        client(url, key_variable="KEY").post("x", {})

    assert server.requests[0].headers["Authorization"] == "Basic YW5uOmh1bnRlcjI="
    assert server.url in str(raised.value)
    assert "t0ken" not in str(raised.value)
    for secret in ("sk-sec", "hunter2"):
        assert secret not in str(raised.value) + caplog.text


@pytest.mark.parametrize(
    ("url", "key"),
    [("ann:hunter2@127.0.0.1", ""), ("http://ann:hunter2", ""), ("http://127.0.0.1", "hunter2\nx")],
)
def test_a_malformed_url_or_key_is_refused_without_being_shown(url, key, monkeypatch):
    monkeypatch.setenv("KEY", key)
    with pytest.raises(MmarpError) as raised:
        client(url, key_variable="KEY")

    assert "hunter2" not in str(raised.value)


def test_stop_ends_a_call_that_the_server_has_not_answered():
    stop, released = threading.Event(), threading.Event()

    def hang(_):
        stop.set()
        released.wait()

    with serve(hang) as server, pytest.raises(MmarpError, match="Interrupted"):
        http.JsonClient(server.url, stop, concurrency=1).post_all("x", range(50))
    released.set()

    assert len(server.requests) == 1
