"""Takes headlines through the stages contexts and simulation, as one asset's one day."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb
import pyarrow as pa

from mmarp.analyst import built_spec
from mmarp.asking.scores import StoredScorer
from mmarp.errors import MmarpError
from mmarp.home import mmarp_home
from mmarp.notebook.sandbox import Sandbox
from mmarp.notebook.simulation import Simulation
from mmarp.project import NO_DATASET_VARS, declared_vars, nearest_project, shipped_project
from mmarp.reading import assets, texts
from mmarp.sql import CONNECTION_CONFIG

_SCORER_VARS = ("model", "dtype", "backend", "concurrency", "server_url", "server_identity")
_DAY = "experiment, symbol, date '2000-01-03' as trading_date"
_ASSET_DAYS = f"""
    select {_DAY}, asset_class, $last_close::double as reference_price,
        null::double as scaled_return, null::timestamp as window_start_at,
        null::timestamp as cutoff_at, null::timestamp as outcome_at
    from experiment_settings, stg_assets
"""
_DOCUMENTS = f"""
    select {_DAY}, source_line as line_number, 'own' as relevance, text
    from experiment_settings, stg_texts
"""
_SUMMARIES = f"select {_DAY}, '' as answer from experiment_settings, stg_assets limit 0"
_CURVES = """
    select role, price_offset, price, probability, log_odds, option_mass,
        curve_form, slope, intercept
    from token_probabilities inner join response_curves using (role)
    order by role, price_offset
"""
# The last model stays loaded for the next cell.
_scorer = lru_cache(1)(StoredScorer)


def simulate_market(
    asset: dict[str, Any], headlines: Sequence[str], last_close: float, settings: dict[str, Any]
) -> Simulation:
    """`asset` is a row of assets.csv, and `settings` are vars."""
    if not asset["name"].strip() or not headlines:
        raise MmarpError("Give the asset's name and at least one text.")
    if not (last_close > 0 and math.isfinite(last_close)):
        raise MmarpError("last_close must be a price above 0.")
    project = nearest_project()
    own = {name: value for name, value in declared_vars(project).items() if name in _SCORER_VARS}
    values = declared_vars(shipped_project()) | NO_DATASET_VARS | own | settings
    with duckdb.connect(config=CONNECTION_CONFIG) as connection:
        sandbox = Sandbox(connection, project, values)
        try:
            _supply_day(sandbox, asset, headlines, last_close)
            _supply_scores(sandbox)
            crossing = sandbox.table("equilibria")
        except duckdb.InvalidInputException as error:
            raise MmarpError(str(error).removeprefix("Invalid Input Error: ")) from None
        [found] = crossing.project("equilibrium_return, excess_demand, status").fetchall()
        return Simulation(asset["name"], connection.sql(_CURVES).df(), *found)


def _supply_day(
    sandbox: Sandbox, asset: dict[str, Any], headlines: Sequence[str], last_close: float
) -> None:
    connection = sandbox.connection
    rows = [
        {"kind": "news", "symbol": asset["symbol"], "text": text, "source_line": number}
        for number, text in enumerate(headlines, 1)
    ]
    for name, records, schema in ("assets", [asset], assets.SCHEMA), ("texts", rows, texts.SCHEMA):
        sandbox.supply(f"raw_{name}", connection.from_arrow(pa.Table.from_pylist(records, schema)))
    for model in ("int_setting_checks", "stg_assets"):
        sandbox.ref(model)
    if sandbox.table("experiment_settings").filter("context_rule = 'summary'").fetchall():
        raise MmarpError("simulate writes no summary. Choose an experiment with another rule.")
    unread = sandbox.table("stg_texts").filter("problem is not null")
    for number, problem in unread.project("source_line, problem").order("all").fetchall():
        raise MmarpError(f"Text {number} cannot be read: {problem}.")
    sandbox.supply("asset_days", connection.sql(_ASSET_DAYS, params={"last_close": last_close}))
    sandbox.supply("context_documents", connection.sql(_DOCUMENTS))
    sandbox.supply("int_summaries", connection.sql(_SUMMARIES))


def _supply_scores(sandbox: Sandbox) -> None:
    connection = sandbox.connection
    requests = sandbox.table("int_score_requests").project("*, '' as asset_day")
    home = mmarp_home() if mmarp_home().is_dir() else Path(_passing_home().name)
    scorer = _scorer(built_spec(connection), home)
    sandbox.supply("prompt_scores", scorer.score(connection, requests, requests))


@cache
def _passing_home() -> TemporaryDirectory:
    """Where there is no warehouse, none is left behind."""
    return TemporaryDirectory(prefix="mmarp-")
