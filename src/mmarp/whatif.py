"""Edits one asset-day's texts, and finds its market and its forecast again.

The published macros `edited_prompts` and `edited_equilibria` hold the formulas, and scores go
through the store, so a question that was asked before loads no model.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from duckdb import DuckDBPyConnection

from mmarp.analyst import built_spec
from mmarp.asking.scores import StoredScorer
from mmarp.errors import MmarpError
from mmarp.published import AssetDay

Announce = Callable[[str], None] | None

# As the macro neutral_headline has it.
NEUTRAL = "Business as usual."

# The lines as the model saw them. Those of a summary come from no file.
_LINES = """
    with lines as (
        select experiment, symbol, trading_date,
            unnest(texts) as shown_text, generate_subscripts(texts, 1) as line_number
        from contexts
        where experiment = ? and symbol = ? and trading_date = ?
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
    """By default, that of a day without texts.

    A curve's points each have a `price_offset`, a `price` and a `probability`.
    """

    forecast_return: float = 0
    excess_demand: float = 0
    equilibrium_return: float = 0
    status: str = "no_texts"
    demand: list[dict[str, Any]] = field(default_factory=list)
    supply: list[dict[str, Any]] = field(default_factory=list)


@dataclass(frozen=True)
class Influence:
    """What one text does to the market."""

    without: Market
    with_it: Market
    text: str
    source_file: str | None = None
    source_line: int | None = None

    @property
    def effect_bps(self) -> float:
        return 10_000 * (self.with_it.forecast_return - self.without.forecast_return)

    @property
    def demand_shift(self) -> float:
        return self.with_it.excess_demand - self.without.excess_demand


def with_headline(
    connection: DuckDBPyConnection, home: Path, day: AssetDay, headline: str
) -> tuple[Influence, Influence]:
    """What it would do, and what a neutral headline would."""
    _check_functions(connection)
    if not headline.strip():
        raise MmarpError("The headline is empty.")
    edits = [Edit(), Edit(added_texts=(headline,)), Edit(added_texts=(NEUTRAL,))]
    before, after, neutral = _markets(connection, home, day, edits, None)
    return Influence(before, after, headline), Influence(before, neutral, NEUTRAL)


def influences(
    connection: DuckDBPyConnection, home: Path, day: AssetDay, announce: Announce = None
) -> tuple[list[Influence], Influence]:
    """What each of the day's texts does, largest first, and what a neutral one would add."""
    _check_functions(connection)
    lines = connection.execute(_LINES, [day.experiment, day.symbol, day.trading_date]).fetchall()
    edits = [Edit(), Edit(added_texts=(NEUTRAL,)), *(Edit(dropped_line=line[0]) for line in lines)]
    whole, neutral, *others = _markets(connection, home, day, edits, announce)
    found = [
        Influence(without, whole, *line[1:]) for line, without in zip(lines, others, strict=True)
    ]
    found.sort(key=lambda each: (-abs(each.effect_bps), -abs(each.demand_shift)))
    return found, Influence(whole, neutral, NEUTRAL)


def _check_functions(connection: DuckDBPyConnection) -> None:
    tables = "from duckdb_tables() where table_name = 'story_signals'"
    functions = "from duckdb_functions() where function_name = 'edited_equilibria'"
    if not connection.sql(tables).fetchall():
        raise MmarpError(
            "This database was built by the models of version 0.1.0, which cannot explain a "
            "forecast. Run mmarp init in a new folder, bring over your vars, your seed rows and "
            "warehouse/, and build."
        )
    if not connection.sql(functions).fetchall():
        raise MmarpError("Only part of a build was published, without what-ifs. Run: dbt build")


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
        "select scenario, forecast_return, excess_demand, equilibrium_return, status, "
        "demand.points, supply.points from edited_equilibria('edit_scores')"
    ).fetchall()
    markets = {number: Market(*rest) for number, *rest in rows}
    return [markets.get(number, Market()) for number in range(len(edits))]
