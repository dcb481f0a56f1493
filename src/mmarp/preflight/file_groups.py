"""How each group of files was read, for the user to check before a long build."""

from typing import NamedTuple

from duckdb import DuckDBPyConnection

_WHEN = "coalesce(strftime(published_at, '%Y-%m-%d %H:%M UTC'), published_date::varchar)"
_GROUPS = f"""
    with rows as (
        select 'price' as kind, source_file, source_line, problem, read_as,
            [symbol, price_date::varchar, close::varchar] as cells
        from internal.raw_prices
        union all
        select kind, source_file, source_line, problem, read_as, [
            coalesce(symbol, '(general)'),
            {_WHEN},
            left(concat_ws('. ', text, summary), 70)
        ]
        from internal.raw_texts
        union all
        select 'signal', source_file, source_line, problem, read_as,
            [symbol, {_WHEN}, method || ' ' || value]
        from internal.raw_signals
    )
    select min(source_file), count(distinct source_file), count(*), coalesce(read_as, ''),
        arg_min(cells, (problem is not null, source_file, source_line), 3)
    from rows
    group by kind, read_as
    order by 1
"""


class FileGroup(NamedTuple):
    first_file: str
    files: int
    rows: int
    read_as: str
    first_rows: list[list[str | None]]


def file_groups(connection: DuckDBPyConnection) -> list[FileGroup]:
    return [FileGroup(*row) for row in connection.sql(_GROUPS).fetchall()]
