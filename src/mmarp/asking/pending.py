"""The prompts that have no score yet, in groups that share a context."""

from collections.abc import Iterator, Sequence
from typing import Any

import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from mmarp.scoring.planning.tokens import PromptTokenizer

# A `context_text`, and its `prompts`.
Group = dict[str, Any]

# The keys to score, in numbered groups: a context, or a few asset-days where many share one.
# Sorting by text puts contexts that begin alike, as those of two experiments often do, into the
# same tree. Keys without a group are stored.
_GROUPED_KEYS = """
    with keys as (
        select key, context_hash, min(asset_day) as asset_day from keyed_prompts group by all
    ),
    missing as (
        select key, context_hash,
            (dense_rank() over (partition by context_hash order by asset_day) - 1) // 6 as part
        from keys anti join stored_scores using (key)
    ),
    places as (
        select context_hash, row_number() over (order by context_text) as place
        from (
            select distinct context_hash, context_text
            from prompt_contexts semi join missing using (context_hash)
        )
    )
    select key, dense_rank() over (order by place, part) - 1 as group_number
    from missing inner join places using (context_hash)
    union all
    select key, null from keys semi join stored_scores using (key)
"""

_GROUPS = """
    with grouped as (
        select group_number, context_hash, list(prompt order by key) as prompts
        from (
            select distinct group_number, context_hash, key,
                {'key': key, 'question': question, 'reply': reply, 'options': options} as prompt
            from keyed_prompts inner join chosen_keys using (key)
        )
        group by all
    )
    select context_text, prompts
    from grouped
    inner join (
        select context_hash, any_value(context_text) as context_text
        from prompt_contexts semi join grouped using (context_hash)
        group by all
    ) using (context_hash)
    order by group_number
"""
# Prompts' texts are fetched for this many groups at a time.
_PAGE_GROUPS = 4096


def message(context_text: str, question: str) -> str:
    return f"{context_text}\n\n{question}" if context_text else question


def rendered(tokenizer: PromptTokenizer, group: Group) -> list[str]:
    """A group's full prompts."""
    return [
        tokenizer.render(message(group["context_text"], each["question"]), each["reply"])
        for each in group["prompts"]
    ]


class Pending:
    """Holds only keys. Reads the views that `StoredScorer.pending` registers."""

    def __init__(self, connection: DuckDBPyConnection) -> None:
        self._connection = connection
        keys = connection.sql(_GROUPED_KEYS).to_arrow_table()
        self._keys = keys.drop_null()
        self.new, self.stored = len(self._keys), len(keys) - len(self._keys)
        self.groups = len(self._keys["group_number"].unique())

    def fetch(self, numbers: Sequence[int]) -> list[Group]:
        chosen = self._keys.filter(pc.field("group_number").isin(list(numbers)))
        self._connection.register("chosen_keys", chosen)
        return self._connection.sql(_GROUPS).to_arrow_table().to_pylist()

    def __iter__(self) -> Iterator[Group]:
        for start in range(0, self.groups, _PAGE_GROUPS):
            yield from self.fetch(range(start, start + _PAGE_GROUPS))
