"""Edits one asset-day's context and finds its equilibrium again.

The published macros `edited_prompts` and `edited_equilibria` hold the formulas, and scores go
through the store, so a question that was asked before loads no model.
"""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from duckdb import DuckDBPyConnection

from mmarp.analyst import built_spec
from mmarp.errors import MmarpError
from mmarp.published import AssetDay
from mmarp.store.scores import StoredScorer

Announce = Callable[[str], None] | None

# The lines as the model saw them. Those of a summary come from no file.
_LINES = """
    with lines as (
        select experiment, symbol, trading_date,
            unnest(string_split(context_text, chr(10))[2:])[3:] as shown_text,
            unnest(range(1, len(string_split(context_text, chr(10))))) as line_number
        from contexts
        where experiment = ? and symbol = ? and trading_date = ? and documents > 0
    ),
    sources as (
        select * from context_documents
        semi join (from experiment_settings where context_rule != 'summary') using (experiment)
    )
    select line_number, shown_text, source_file, source_line
    from lines
    left join sources using (experiment, symbol, trading_date, line_number)
    order by line_number
"""


class Edit(NamedTuple):
    dropped_line: int | None = None
    added_texts: tuple[str, ...] = ()


@dataclass(frozen=True)
class Market:
    """A curve's points each have a `price_offset`, a `price` and a `probability`."""

    equilibrium_return: float
    status: str
    demand: list[dict[str, Any]]
    supply: list[dict[str, Any]]


@dataclass(frozen=True)
class Influence:
    """`effect` is the equilibrium return with the text, minus that without it."""

    effect: float
    without: Market
    text: str
    source_file: str | None
    source_line: int | None


def with_headline(
    connection: DuckDBPyConnection, home: Path, day: AssetDay, headline: str
) -> tuple[Market, Market]:
    """The market before and after."""
    if not headline.strip():
        raise MmarpError("The headline is empty.")
    before, after = _markets(connection, home, day, [Edit(), Edit(added_texts=(headline,))], None)
    return before, after


def influences(
    connection: DuckDBPyConnection, home: Path, day: AssetDay, announce: Announce = None
) -> tuple[Market, list[Influence]]:
    """The market with all of the day's texts, and each text's effect, largest first."""
    lines = connection.execute(_LINES, [day.experiment, day.symbol, day.trading_date]).fetchall()
    edits = [Edit(), *(Edit(dropped_line=line[0]) for line in lines)]
    whole, *others = _markets(connection, home, day, edits, announce)
    found = [
        Influence(whole.equilibrium_return - without.equilibrium_return, without, *line[1:])
        for line, without in zip(lines, others, strict=True)
    ]
    return whole, sorted(found, key=lambda influence: -abs(influence.effect))


def _markets(
    connection: DuckDBPyConnection, home: Path, day: AssetDay, edits: list[Edit], announce: Announce
) -> list[Market]:
    connection.execute(
        "create or replace temporary table edits (scenario integer, experiment varchar, "
        "symbol varchar, trading_date date, dropped_line integer, added_texts varchar[])"
    )
    connection.executemany(
        "insert into edits values (?, ?, ?, ?, ?, ?)",
        [
            (number, day.experiment, day.symbol, day.trading_date, dropped, list(added))
            for number, (dropped, added) in enumerate(edits)
        ],
    )
    connection.execute(
        "create or replace temporary table edit_prompts as "
        "select *, '' as asset_day from edited_prompts('edits')"
    )
    prompts = connection.sql("from edit_prompts")
    scorer = StoredScorer(built_spec(connection, day.experiment), home)
    connection.register("edit_scores", scorer.score(connection, prompts, prompts, announce))
    rows = connection.sql(
        "select equilibrium_return, status, demand.points, supply.points "
        "from edited_equilibria('edit_scores') order by scenario"
    ).fetchall()
    return [Market(*row) for row in rows]
