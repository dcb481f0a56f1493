"""Generates text through the store, so that direct forecasts and summaries are paid for once."""

import threading
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from mmarp.digests import digest
from mmarp.files import write_atomically
from mmarp.generation import Generator, load_generator, open_generator
from mmarp.generation.remote import chat_client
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
    def of(cls, request: dict[str, Any], settings: ScorerSpec) -> Writer:
        """The back end runs the experiments' models. A baseline's own runs on this machine."""
        if request.get("is_other_model"):
            settings = ScorerSpec(dtype=settings.dtype)
        return cls(replace(settings, model=request["model"]), request["chat_url"])

    def open(self) -> Generator:
        if self.chat_url:
            return load_generator(self.spec.model, chat_url=self.chat_url)
        return open_generator(self.spec)

    def stores(self, home: Path) -> StoresByPrecision:
        if not self.chat_url:
            return StoresByPrecision(home / "scores", answer_identities(self.spec, home), SCHEMA)
        names = {SERVED: f"answers-{digest('chat', self.spec.model, self._address)}"}
        owner = self._owner_file(home)
        if not owner.exists() or owner.read_text() == digest(self._address):
            names["earlier"] = owner.parent.name
        return StoresByPrecision(home / "scores", names, SCHEMA)

    def claim_earlier_answers(self, home: Path) -> None:
        """Version 0.1.0 filed a chat API's answers by the model's name alone. They belong to the
        first address that a build asks for that model."""
        owner = self._owner_file(home)
        if self.chat_url and owner.parent.exists() and not owner.exists():
            write_atomically(owner, digest(self._address).encode())

    def _owner_file(self, home: Path) -> Path:
        return home / "scores" / f"answers-{digest('chat', self.spec.model)}" / "owner"

    @property
    def _address(self) -> str:
        return chat_client(self.chat_url or "", threading.Event()).address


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
        writer.claim_earlier_answers(home)
        stores = writer.stores(home)
        keys = [_key(row) for row in members]
        known = _first_answers(writer, stores)
        new = {
            key: (row["message"], row["reply"])
            for key, row in zip(keys, members, strict=True)
            if key not in known
        }
        stored = len(set(keys)) - len(new)
        announce(f"{writer.spec.model}: {len(new):,} new answers to write, {stored:,} stored")
        if new:
            _write(writer, new, length, stores, stop)
            known = _first_answers(writer, stores)
        if unanswered := len(new.keys() - known.keys()):
            announce(f"{unanswered:,} replies were empty or cut short. The next build asks again.")
        for key, row in zip(keys, members, strict=True):
            row["answer"] = known.get(key, "")
    return requests.append_column("answer", pa.array([row["answer"] for row in rows], pa.string()))


def stored_answers(requests: pa.Table, settings: ScorerSpec, home: Path) -> list[str | None]:
    """Each request's answer, or None where it is still to be written."""
    rows = requests.to_pylist()
    writers = [Writer.of(row, settings) for row in rows]
    known = {writer: _first_answers(writer, writer.stores(home)) for writer in set(writers)}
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
            rows = pa.table([batch, answers], schema=SCHEMA)
            stores.append(generator.precision, _worth_keeping(writer, rows))
            pace.finished(number)
            bar.update(len(batch))


def _key(request: dict[str, Any]) -> str:
    return digest(request["message"], request["reply"], request["max_new_tokens"])


def _worth_keeping(writer: Writer, rows: pa.Table) -> pa.Table:
    """A greedy model's silence is its answer. A chat API's may be a fault of that day."""
    is_filled = pc.not_equal(pc.utf8_trim_whitespace(rows["answer"]), "")
    return rows.filter(is_filled) if writer.chat_url else rows


def _first_answers(writer: Writer, stores: StoresByPrecision) -> dict[str, str]:
    rows = _worth_keeping(writer, stores.read())
    newest_first = rows.sort_by([("stored_at", "descending")]).to_pydict()
    return dict(zip(newest_first["key"], newest_first["answer"], strict=True))
