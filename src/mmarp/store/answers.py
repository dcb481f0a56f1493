"""Where a model's written answers are kept, and the key that finds a message's."""

from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from mmarp.digests import digest
from mmarp.files import write_atomically
from mmarp.scoring.spec import SERVED, ScorerSpec
from mmarp.store.identity import answer_identities
from mmarp.store.parts import StoresByPrecision

SCHEMA = pa.schema({"key": pa.string(), "answer": pa.string()})


def answer_key(message: str, reply: str, max_new_tokens: int) -> str:
    return digest(message, reply, max_new_tokens)


class AnswerStore:
    """With `chat_address`, the answers are that API's, and `spec` only names its model."""

    def __init__(self, spec: ScorerSpec, home: Path, chat_address: str | None) -> None:
        self._address = chat_address
        self._owner = home / "scores" / f"answers-{digest('chat', spec.model)}" / "owner"
        if chat_address:
            names = {SERVED: f"answers-{digest('chat', spec.model, chat_address)}"}
            if not self._owner.exists() or self._owner.read_text() == digest(chat_address):
                names["earlier"] = self._owner.parent.name
        else:
            names = answer_identities(spec, home)
        self._stores = StoresByPrecision(home / "scores", names, SCHEMA)

    def claim_earlier_answers(self) -> None:
        """Version 0.1.0 filed a chat API's answers by the model's name alone. They belong to the
        first address that a build asks for that model."""
        if self._address and self._owner.parent.exists() and not self._owner.exists():
            write_atomically(self._owner, digest(self._address).encode())

    def read(self) -> dict[str, str]:
        """The first answer to each key."""
        rows = self._worth_keeping(self._stores.read())
        newest_first = rows.sort_by([("stored_at", "descending")]).to_pydict()
        return dict(zip(newest_first["key"], newest_first["answer"], strict=True))

    def append(self, precision: str, keys: list[str], answers: list[str]) -> None:
        rows = pa.table([keys, answers], schema=SCHEMA)
        self._stores.append(precision, self._worth_keeping(rows))

    def _worth_keeping(self, rows: pa.Table) -> pa.Table:
        """A greedy model's silence is its answer. A chat API's may be a fault of that day."""
        is_filled = pc.not_equal(pc.utf8_trim_whitespace(rows["answer"]), "")
        return rows.filter(is_filled) if self._address else rows
