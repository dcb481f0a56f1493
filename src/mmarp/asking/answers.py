"""Generates text through the store, so that direct forecasts and summaries are paid for once."""

import threading
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa

from mmarp.asking.pacing import Pace, progress_bar
from mmarp.generation import Generator, load_generator, open_generator
from mmarp.generation.remote import chat_client
from mmarp.scoring.spec import ScorerSpec, check_one_model_a_server
from mmarp.store.answers import AnswerStore, answer_key

# model, chat_url, message, reply and max_new_tokens
Request = dict[str, Any]


class Writer(NamedTuple):
    spec: ScorerSpec
    chat_url: str | None

    @classmethod
    def of(cls, request: Request, settings: ScorerSpec) -> Writer:
        """The back end runs the experiments' models. A baseline's own runs on this machine."""
        if request.get("is_other_model"):
            settings = ScorerSpec(dtype=settings.dtype)
        return cls(replace(settings, model=request["model"]), request["chat_url"])

    def open(self) -> Generator:
        if self.chat_url:
            return load_generator(self.spec.model, chat_url=self.chat_url)
        return open_generator(self.spec)


class AnswerJob:
    """One writer's requests of one length: the `new` messages by key, and a count of `stored`."""

    def __init__(self, writer: Writer, length: int, requests: list[Request], home: Path) -> None:
        self._writer, self._length, self._requests = writer, length, requests
        address = writer.chat_url and chat_client(writer.chat_url, threading.Event()).address
        self.store = AnswerStore(writer.spec, home, address)
        self._keys = [answer_key(each["message"], each["reply"], length) for each in requests]
        self._look_up()

    def write(self, stop: threading.Event) -> None:
        generator, pace = self._writer.open(), Pace(first_cost=8)
        generator.stop = stop
        with progress_bar(len(self.new), "answer", is_shown=True) as bar:
            for number, keys in enumerate(pace.batches(self.new, lambda _: 1)):
                answers = generator.generate([self.new[key] for key in keys], self._length)
                self.store.append(generator.precision, keys, answers)
                pace.finished(number)
                bar.update(len(keys))
        self._look_up()

    def fill_in(self) -> None:
        """Gives each request its `answer`, or None where that is still to be written."""
        for key, request in zip(self._keys, self._requests, strict=True):
            request["answer"] = self._known.get(key)

    def _look_up(self) -> None:
        self._known = self.store.read()
        self.stored = len(self._known.keys() & self._keys)
        self.new = {
            key: (request["message"], request["reply"])
            for key, request in zip(self._keys, self._requests, strict=True)
            if key not in self._known
        }


def by_writer(
    requests: list[Request], settings: ScorerSpec
) -> dict[tuple[Writer, int], list[Request]]:
    """And by `max_new_tokens`."""
    groups = defaultdict(list)
    for request in requests:
        groups[Writer.of(request, settings), request["max_new_tokens"]].append(request)
    return groups


def answer_requests(
    requests: pa.Table,
    settings: ScorerSpec,
    home: Path,
    stop: threading.Event,
    announce: Callable[[str], None],
) -> pa.Table:
    """`requests` with an `answer` column."""
    rows = requests.to_pylist()
    groups = by_writer(rows, settings)
    check_one_model_a_server([writer.spec for writer, _ in groups if not writer.chat_url])
    for (writer, length), members in groups.items():
        # Made only now, as an earlier job may have written to the same store.
        job = AnswerJob(writer, length, members, home)
        job.store.claim_earlier_answers()
        announce(
            f"{writer.spec.model}: {len(job.new):,} new answers to write, {job.stored:,} stored"
        )
        if job.new:
            job.write(stop)
        if unanswered := len(job.new):
            announce(f"{unanswered:,} replies were empty or cut short. The next build asks again.")
        job.fill_in()
    answers = pa.array([row["answer"] or "" for row in rows], pa.string())
    return requests.append_column("answer", answers)


def stored_answers(requests: pa.Table, settings: ScorerSpec, home: Path) -> list[str | None]:
    """Each request's answer, or None where it is still to be written."""
    rows = requests.to_pylist()
    for (writer, length), members in by_writer(rows, settings).items():
        AnswerJob(writer, length, members, home).fill_in()
    return [row["answer"] for row in rows]
