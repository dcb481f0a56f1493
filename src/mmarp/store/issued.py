"""The append-only record of forecasts that were made before their outcome was in the dataset."""

from pathlib import Path

import duckdb
import pyarrow as pa

from mmarp.digests import digest
from mmarp.errors import MmarpError
from mmarp.store.parts import MirroredStore

SCHEMA = pa.schema(
    {
        "experiment": pa.string(),
        "method": pa.string(),
        "symbol": pa.string(),
        "trading_date": pa.date32(),
        "model": pa.string(),
        "timing": pa.string(),
        "is_tradable": pa.bool_(),
        "cutoff_at": pa.timestamp("us"),
        "outcome_at": pa.timestamp("us"),
        "reference_price": pa.float64(),
        "forecast_return": pa.float64(),
        "forecast_price": pa.float64(),
        "low_80": pa.float64(),
        "high_80": pa.float64(),
        "low_95": pa.float64(),
        "high_95": pa.float64(),
        "rise_probability": pa.float64(),
        "status": pa.string(),
        # Null in rows of format 1.
        "settings": pa.string(),
        "asset_class": pa.string(),
        "is_in_universe": pa.bool_(),
    }
)
OUTCOMES = pa.schema(
    {
        "symbol": pa.string(),
        "trading_date": pa.date32(),
        "uses_adjusted_close": pa.bool_(),
        "close_return": pa.float64(),
        "session_return": pa.float64(),
    }
)

# A row of format 1 names no settings, and stands for any until a row that does follows it.
_CHANGED = """
    with latest as (
        from record
        window day as (partition by experiment, method, symbol, trading_date),
            alike as (partition by experiment, method, symbol, trading_date, settings)
        qualify stored_at = if(settings is null, max(stored_at) over day, max(stored_at) over alike)
    )
    select open.*
    from (from open union all by name select * exclude (stored_at) from record where false) as open
    anti join latest
        on (open.experiment, open.method, open.symbol, open.trading_date)
            = (latest.experiment, latest.method, latest.symbol, latest.trading_date)
        and (open.model, open.status) = (latest.model, latest.status)
        and coalesce(open.settings = latest.settings, true)
        and abs(open.forecast_return - latest.forecast_return) < 1e-9
        and open.reference_price is not distinct from latest.reference_price
"""
_LATEST_OUTCOMES = """
    select * exclude (stored_at) from outcomes
    qualify stored_at = max(stored_at) over (partition by symbol, trading_date, uses_adjusted_close)
"""
_WITH_OUTCOMES = """
    select record.*, case timing
        when 'pre_open' then session_return
        when 'reaction' then (1 + close_return) / (1 + session_return) - 1
        else close_return
    end as actual_return
    from record
    left join outcomes
        on (record.symbol, record.trading_date) = (outcomes.symbol, outcomes.trading_date)
        and coalesce((settings ->> 'use_adjusted_close')::boolean = uses_adjusted_close, true)
    qualify row_number() over (
        partition by record order by uses_adjusted_close, outcomes.stored_at desc
    ) = 1
"""


def dataset_name(data_dir: Path, chosen: str | None) -> str:
    """Unless the user names it, two folders of the same name are two datasets."""
    if chosen:
        if Path(chosen).name != chosen or chosen == "..":
            raise MmarpError(f"The var dataset_name is {chosen!r}; use a plain name, not a path.")
        return chosen
    folder = data_dir.resolve()
    return f"{folder.name}-{digest(str(folder))[:8]}"


def record_store(home: Path, dataset: str) -> MirroredStore:
    return MirroredStore(home / "issued", dataset, SCHEMA)


def issue(open_forecasts: pa.Table, home: Path, dataset: str) -> pa.Table:
    """Appends each forecast that is new or has changed, and returns the dataset's whole record."""
    store = record_store(home, dataset)
    with duckdb.connect() as connection:
        connection.register("open", open_forecasts).register("record", store.read())
        store.append(connection.sql(_CHANGED).to_arrow_table())
        return connection.from_arrow(store.read()).distinct().to_arrow_table()


def with_outcomes(record: pa.Table, known: pa.Table, home: Path, dataset: str) -> pa.Table:
    """Stores the `known` outcomes of its days, so that they outlive the asset's prices."""
    store = MirroredStore(home / "issued", f"{dataset}/outcomes", OUTCOMES)
    with duckdb.connect() as connection:
        connection.register("record", record).register("outcomes", store.read())
        wanted = connection.from_arrow(known.select(OUTCOMES.names)).join(
            connection.table("record"), "symbol, trading_date", how="semi"
        )
        store.append(wanted.except_(connection.sql(_LATEST_OUTCOMES)).to_arrow_table())
        return connection.register("outcomes", store.read()).sql(_WITH_OUTCOMES).to_arrow_table()
