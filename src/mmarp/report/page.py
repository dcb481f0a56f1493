"""Gathers what the page shows and writes it."""

import json
from datetime import date
from pathlib import Path, PurePath
from typing import Any

import duckdb
from jinja2 import Environment, PackageLoader, StrictUndefined

from mmarp.analyst import open_published
from mmarp.errors import MmarpError
from mmarp.files import write_atomically
from mmarp.report import wording
from mmarp.report.blocks import Blocks, compress, dates_that_may_fit, opening_day, pack
from mmarp.report.queries import Row, rows
from mmarp.report.verdicts import verdicts
from mmarp.statistics.bootstrap import MIN_DATES

LARGEST_PAGE_BYTES = 9_800_000
# Each is a file of sql/, and the name under which the templates get its rows.
SHOWN_QUERIES = [
    "assets",
    "backtests",
    "books",
    "coverage",
    "data_problems",
    "experiments",
    "figure_curves",
    "grid_sizes",
    "live",
    "methods",
    "monthly",
    "paper_comparison",
    "quality",
    "tear_sheets",
    "training_cutoffs",
]


def write_report(
    home: Path, output: Path | None = None, symbol: str | None = None, day: date | None = None
) -> Path:
    """Writes the page and returns its path. `symbol` and `day` choose the asset-day it opens on."""
    output = output or home / "report" / "index.html"
    with open_published(home) as connection:
        try:
            page = _render(connection, symbol, day)
        except (duckdb.CatalogException, duckdb.BinderException) as error:
            raise MmarpError(
                f"The database in {home} lacks something that the report reads. "
                f"Run a whole dbt build. {str(error).splitlines()[0]}"
            ) from None
    write_atomically(output, page)
    return output


def _render(connection: duckdb.DuckDBPyConnection, symbol: str | None, day: date | None) -> bytes:
    opening, dates = opening_day(connection, symbol, day), rows(connection, "dates")
    first_day = dates_that_may_fit(dates, LARGEST_PAGE_BYTES)[-1]
    rows(connection, "helpers")
    rows(connection, "shown_days", first_day=first_day, chosen_day=opening["trading_date"])
    [dataset], morning = rows(connection, "dataset"), rows(connection, "morning")
    content: dict[str, Any] = {query: rows(connection, query) for query in SHOWN_QUERIES} | {
        "dataset": dataset,
        # A report gets passed around, so it names the folder and not the path to it.
        "dataset_name": PurePath(dataset["data_dir"] or dataset["dataset_name"]).name,
        "morning": morning,
        "morning_block": compress(json.dumps(morning, default=str)),
        "opening": opening | {"section": "day" if symbol or day else ""},
        "verdicts": verdicts(rows(connection, "test_results")),
    }
    template = _environment().get_template("templates/page.html")
    without_days = template.render(content, blocks=Blocks(first_day=date.min)).encode()
    blocks = pack(connection, dates, LARGEST_PAGE_BYTES - len(without_days))
    return template.render(content, blocks=blocks).encode()


def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("mmarp.report", ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"default": str, "separators": (",", ":")}
    environment.filters.update(wording.FILTERS, of=_rows_of)
    environment.globals.update(
        statuses=wording.STATUSES,
        describe=wording.describe,
        timings=wording.TIMINGS,
        fewest_dates=MIN_DATES,
    )
    return environment


def _rows_of(table: list[Row], experiment: Row, **values: str) -> list[Row]:
    wanted = (values | {"experiment": experiment["experiment"]}).items()
    return [row for row in table if wanted <= row.items()]
