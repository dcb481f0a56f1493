"""Exchanging JSON with a model server, with retries. No message shows a credential."""

import contextlib
import email.utils
import multiprocessing.pool
import os
import re
import threading
import time
from collections.abc import Sequence
from typing import Any

import httpx

from mmarp.errors import MmarpError, raise_if_stopped

TIMEOUT = httpx.Timeout(600, connect=10)
RETRY_WAITS = (0.5, 1.0, 2.0, 4.0, 8.0, 16.0)
LONGEST_WAIT = 300.0
STOP_POLL_SECONDS = 0.1


class NotFoundError(MmarpError):
    """The server answered 404."""


class JsonClient:
    """Requests to paths under one URL. Setting `stop` ends a call, even while the server works."""

    def __init__(
        self, url: str, stop: threading.Event, key_variable: str = "", concurrency: int = 4
    ) -> None:
        """The key is in the environment, by default in a variable named for this host."""
        address = _parse(url)
        host = re.sub(r"\W", "_", address.netloc.decode()).upper()
        self._key_variable = key_variable or f"MMARP_API_KEY_{host}"
        api_key = os.environ.get(self._key_variable, "").strip()
        if not (api_key.isascii() and api_key.isprintable()):
            raise MmarpError("The API key has a character that no key has. Set it again.")
        self.stop = stop
        self.concurrency = concurrency
        # httpx logs each URL, so the user name and password travel apart from it.
        self._url = address.copy_with(userinfo=b"")
        self._auth = (address.username, address.password) if address.userinfo else None
        self._headers = {"Authorization": f"Bearer {api_key}"} if api_key else {}
        self._secrets = [api_key, address.password or address.username, *address.params.values()]
        self.name = f"{address.scheme}://{address.netloc.decode()}"
        self.address = self.name + address.path.rstrip("/")

    def get(self, path: str) -> Any:
        return self.post(path, None)

    def post(self, path: str, body: Any) -> Any:
        return self.post_all(path, [body])[0]

    def post_all(self, path: str, bodies: Sequence[Any]) -> list[Any]:
        """The replies in order. The first failure ends the call and drops the unsent bodies.

        A body of None is a GET.
        """
        url = self._url.copy_with(path=f"{self._url.path.rstrip('/')}/{path.lstrip('/')}")
        replies: dict[int, Any] = {}
        ended = threading.Event()
        # Unlike concurrent.futures, this pool can be left while a request is still in flight.
        with (
            httpx.Client(auth=self._auth, headers=self._headers, timeout=TIMEOUT) as client,
            multiprocessing.pool.ThreadPool(self.concurrency) as pool,
        ):
            raise_if_stopped(self.stop)
            finished = pool.imap_unordered(
                lambda number: (number, self._send(client, url, bodies[number], ended)),
                range(len(bodies)),
            )
            try:
                while len(replies) < len(bodies):
                    raise_if_stopped(self.stop)
                    with contextlib.suppress(multiprocessing.TimeoutError):
                        replies.update([finished.next(STOP_POLL_SECONDS)])
            finally:
                ended.set()
        return [replies[number] for number in range(len(bodies))]

    def _send(self, client: httpx.Client, url: httpx.URL, body: Any, ended: threading.Event) -> Any:
        for wait in (*RETRY_WAITS, None):
            asked_wait = 0.0
            try:
                response = client.request("GET" if body is None else "POST", url, json=body)
            except httpx.RequestError as error:
                problem = f"gave no answer ({self._excerpt(str(error))}). Check that it is running."
            else:
                if response.is_success:
                    return self._decode(response)
                problem = self._describe(response)
                if response.status_code == 404:
                    raise NotFoundError(f"The server at {self.name} {problem}")
                if response.status_code != 429 and not response.is_server_error:
                    break
                asked_wait = _retry_after(response)
                if asked_wait > LONGEST_WAIT:
                    problem += f" It asks for a pause of {asked_wait:.0f} s; try again then."
                    break
            if wait is None or ended.wait(max(wait, asked_wait)):
                break
        raise MmarpError(f"The server at {self.name} {problem}")

    def _decode(self, response: httpx.Response) -> Any:
        try:
            return response.json()
        except ValueError:
            raise MmarpError(
                f"The server at {self.name} did not answer in JSON. Check the URL's path."
            ) from None

    def _describe(self, response: httpx.Response) -> str:
        # A refusal may quote part of the key, which no search for the whole key would hide.
        is_refusal = response.status_code in (401, 403)
        detail = (
            f"Check the API key in {self._key_variable}."
            if is_refusal
            else self._excerpt(response.text)
        )
        return f"answered {response.status_code}. {detail}".rstrip()

    def _excerpt(self, text: str) -> str:
        for secret in filter(None, self._secrets):
            text = text.replace(secret, "***")
        return " ".join(text.split())[:300]


def _parse(url: str) -> httpx.URL:
    with contextlib.suppress(httpx.InvalidURL):
        address = httpx.URL(url)
        if address.scheme in ("http", "https") and address.host:
            return address
    raise MmarpError("The server's URL must have the form http://host:port/path, or https.")


def _retry_after(response: httpx.Response) -> float:
    """The seconds that the server asks us to wait, which it may give as a number or a date."""
    value = response.headers.get("Retry-After", "0")
    with contextlib.suppress(ValueError):
        return float(value)
    with contextlib.suppress(ValueError):
        return email.utils.parsedate_to_datetime(value).timestamp() - time.time()
    return 0.0
