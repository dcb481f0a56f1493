"""The append-only record of forecasts that were made before their outcome was in the dataset."""

from pathlib import Path

import duckdb
import pyarrow as pa

from mmarp.digests import digest
from mmarp.errors import MmarpError
from mmarp.store.parts import PartStore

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
    }
)

_CHANGED = """
    with latest as (
        from record
        qualify row_number() over (
            partition by experiment, method, symbol, trading_date order by stored_at desc
        ) = 1
    )
    select open.*
    from open
    anti join latest
        on (open.experiment, open.method, open.symbol, open.trading_date, open.model)
            = (latest.experiment, latest.method, latest.symbol, latest.trading_date, latest.model)
        and abs(open.forecast_return - latest.forecast_return) < 1e-9
        and open.reference_price = latest.reference_price
"""


def dataset_name(data_dir: Path, chosen: str | None) -> str:
    """Unless the user names it, two folders of the same name are two datasets."""
    if chosen:
        if Path(chosen).name != chosen or chosen == "..":
            raise MmarpError(f"The var dataset_name is {chosen!r}; use a plain name, not a path.")
        return chosen
    folder = data_dir.resolve()
    return f"{folder.name}-{digest(str(folder))[:8]}"


def issue(open_forecasts: pa.Table, home: Path, dataset: str) -> pa.Table:
    """Appends each forecast that is new or has changed, and returns the dataset's whole record."""
    store = PartStore(home / "issued", dataset, SCHEMA)
    with duckdb.connect() as connection:
        connection.register("open", open_forecasts.select(SCHEMA.names))
        connection.register("record", store.read())
        changed = connection.sql(_CHANGED).to_arrow_table()
        if changed.num_rows:
            store.append(changed)
        return connection.from_arrow(store.read()).distinct().to_arrow_table()
