"""Generates text through the store, so that direct forecasts and summaries are paid for once."""

import threading
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa

from mmarp.digests import digest
from mmarp.generation import Generator, load_generator, open_generator
from mmarp.scoring import ScorerSpec
from mmarp.scoring.spec import SERVED, check_one_model_a_server
from mmarp.store.identity import answer_identities
from mmarp.store.pacing import Pace, progress_bar
from mmarp.store.parts import StoresByPrecision

SCHEMA = pa.schema({"key": pa.string(), "answer": pa.string()})


class Writer(NamedTuple):
    spec: ScorerSpec
    chat_url: str | None

    @classmethod
    def of(cls, request: dict[str, Any], settings: ScorerSpec) -> "Writer":
        """The back end runs the experiments' models. A baseline's own runs on this machine."""
        if request.get("is_other_model"):
            settings = ScorerSpec(dtype=settings.dtype)
        return cls(replace(settings, model=request["model"]), request["chat_url"])

    def open(self) -> Generator:
        if self.chat_url:
            return load_generator(self.spec.model, chat_url=self.chat_url)
        return open_generator(self.spec)

    def stores(self, home: Path) -> StoresByPrecision:
        # A chat API is known by the model name that it is asked for.
        chat = {SERVED: f"answers-{digest('chat', self.spec.model)}"}
        names = chat if self.chat_url else answer_identities(self.spec, home)
        return StoresByPrecision(home / "scores", names, SCHEMA)


def by_writer(
    requests: list[dict[str, Any]], settings: ScorerSpec
) -> dict[tuple[Writer, int], list[dict[str, Any]]]:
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
    """`requests` (model, chat_url, message, reply, max_new_tokens) with an `answer` column."""
    rows = requests.to_pylist()
    groups = by_writer(rows, settings)
    check_one_model_a_server([writer.spec for writer, _ in groups if not writer.chat_url])
    for (writer, length), members in groups.items():
        stores = writer.stores(home)
        keys = [_key(row) for row in members]
        known = _first_answers(stores)
        new = {
            key: (row["message"], row["reply"])
            for key, row in zip(keys, members, strict=True)
            if key not in known
        }
        stored = len(set(keys)) - len(new)
        announce(f"{writer.spec.model}: {len(new):,} new answers to write, {stored:,} stored")
        if new:
            _write(writer, new, length, stores, stop)
            known = _first_answers(stores)
        for key, row in zip(keys, members, strict=True):
            row["answer"] = known[key]
    return requests.append_column("answer", pa.array([row["answer"] for row in rows], pa.string()))


def stored_answers(requests: pa.Table, settings: ScorerSpec, home: Path) -> list[str | None]:
    """Each request's answer, or None where it is still to be written."""
    rows = requests.to_pylist()
    writers = [Writer.of(row, settings) for row in rows]
    known = {writer: _first_answers(writer.stores(home)) for writer in set(writers)}
    return [known[writer].get(_key(row)) for writer, row in zip(writers, rows, strict=True)]


def _write(
    writer: Writer,
    messages: dict[str, tuple[str, str]],
    length: int,
    stores: StoresByPrecision,
    stop: threading.Event,
) -> None:
    generator, pace = writer.open(), Pace(first_cost=8)
    generator.stop = stop
    with progress_bar(len(messages), "answer", is_shown=True) as bar:
        for number, batch in enumerate(pace.batches(messages, lambda _: 1)):
            answers = generator.generate([messages[key] for key in batch], length)
            stores.append(generator.precision, pa.table([batch, answers], schema=SCHEMA))
            pace.finished(number)
            bar.update(len(batch))


def _key(request: dict[str, Any]) -> str:
    return digest(request["message"], request["reply"], request["max_new_tokens"])


def _first_answers(stores: StoresByPrecision) -> dict[str, str]:
    newest_first = stores.read().sort_by([("stored_at", "descending")]).to_pydict()
    return dict(zip(newest_first["key"], newest_first["answer"], strict=True))
