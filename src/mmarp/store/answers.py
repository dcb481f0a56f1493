"""Generates text through the store, so that direct forecasts and summaries are paid for once."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pyarrow as pa

from mmarp.generation import load_generator
from mmarp.scoring import ScorerSpec
from mmarp.store.identity import digest, scorer_identity
from mmarp.store.pacing import Pace, progress_bar
from mmarp.store.parts import PartStore

SCHEMA = pa.schema({"key": pa.string(), "answer": pa.string()})


def answer_requests(
    requests: pa.Table,
    dtype: str,
    home: Path,
    stop: threading.Event,
    announce: Callable[[str], None],
) -> pa.Table:
    """`requests` (model, chat_url, message, reply, max_new_tokens) with an `answer` column."""
    rows = requests.to_pylist()
    groups: dict[tuple[str, str | None, int], list[dict[str, Any]]] = {}
    for row in rows:
        groups.setdefault((row["model"], row["chat_url"], row["max_new_tokens"]), []).append(row)
    for (model, chat_url, length), members in groups.items():
        store = _store(model, chat_url, dtype, home)
        keys = [_key(row) for row in members]
        known = _first_answers(store)
        new = {
            key: (row["message"], row["reply"])
            for key, row in zip(keys, members, strict=True)
            if key not in known
        }
        announce(
            f"{model}: {len(new):,} new answers to write, {len(set(keys)) - len(new):,} stored"
        )
        if new:
            generator = load_generator(model, dtype, chat_url)
            generator.stop = stop
            pace = Pace(first_cost=8)
            with progress_bar(len(new), "answer", is_shown=True) as bar:
                for number, batch in enumerate(pace.batches(new, lambda _: 1)):
                    answers = generator.generate([new[key] for key in batch], length)
                    store.append(pa.table([batch, answers], schema=SCHEMA))
                    pace.finished(number)
                    bar.update(len(batch))
            known = _first_answers(store)
        for key, row in zip(keys, members, strict=True):
            row["answer"] = known[key]
    return requests.append_column("answer", pa.array([row["answer"] for row in rows], pa.string()))


def stored_answers(requests: pa.Table, dtype: str, home: Path) -> list[str | None]:
    """Each request's answer, or None where it is still to be written."""
    rows = requests.to_pylist()
    models = {(row["model"], row["chat_url"]) for row in rows}
    known = {model: _first_answers(_store(*model, dtype, home)) for model in models}
    return [known[row["model"], row["chat_url"]].get(_key(row)) for row in rows]


def _store(model: str, chat_url: str | None, dtype: str, home: Path) -> PartStore:
    # A chat API is known by the model name that it is asked for.
    if chat_url:
        identity = digest("chat", model)
    else:
        identity = scorer_identity(ScorerSpec(model, dtype), home)
    return PartStore(home / "scores", f"answers-{identity}", SCHEMA)


def _key(request: dict[str, Any]) -> str:
    return digest(request["message"], request["reply"], request["max_new_tokens"])


def _first_answers(store: PartStore) -> dict[str, str]:
    newest_first = store.read().sort_by([("stored_at", "descending")]).to_pydict()
    return dict(zip(newest_first["key"], newest_first["answer"], strict=True))
