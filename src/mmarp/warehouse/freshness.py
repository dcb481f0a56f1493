"""Lets `dbt source freshness` see the files as they are now, not as the last build read them."""

from pathlib import Path

import duckdb
from dbt.flags import get_flags

from mmarp.project import aliases_of, dataset_folder


def newest_in_files(kind: str, data_dir: str, query: str) -> str:
    """The answer of `query`, which the macro newest writes, on the table `input_rows`."""
    from mmarp.reading import read_table

    rows = read_table(kind, dataset_folder(data_dir), aliases_of(Path(get_flags().PROJECT_DIR)))
    with duckdb.connect() as connection:
        [(newest,)] = connection.register("input_rows", rows).sql(query).fetchall()
    return str(newest or "")
