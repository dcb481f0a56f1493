"""Times the readers on generated files, each case in a process of its own.

python benchmarks/read_files.py [number of texts]
"""

import multiprocessing
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import duckdb
import pyarrow.csv

from mmarp.reading import read_table

ALIASES = Path(__file__).parents[1] / "seeds" / "column_aliases.csv"
TEXTS = """
select 'S' || i % 50 as symbol, {time} as published_at,
    'Shares of maker ' || i || ' rise, "analysts" say ' || repeat(md5(i::varchar), 3)
        || if(i % 8 = 0, ' S&amp;P', '') || if(i % 10 = 0, chr(10) || 'more', '') as text
from (select range as i, to_timestamp(16e8 + range * 6)::timestamp as t from range({count}))
"""
PRICES = """
select date '2015-01-01' + range::int as date, 100 + random() as open, 100 + random() as close
from range(2500)
"""
LONG_PRICES = """
select 'S' || range // 4000 as symbol, date '2010-01-01' + (range % 4000)::int as date,
    100 + random() as open, 100 + random() as close
from range(2000000)
"""
PRICE_CASES = ("500 price files", "prices.parquet", "prices.duckdb")
ISO = "strftime(t, '%Y-%m-%dT%H:%M:%SZ')"
TEXT_CASES = {
    "texts.parquet": "timezone('UTC', t)",
    "texts.csv": ISO,
    "texts.jsonl": ISO,
    "twitter_times.csv": "strftime(t, '%a %b %d %H:%M:%S +0000 %Y')",
}


def write(folder: Path, case: str, count: int) -> None:
    assets = "".join(f"S{number},stock,XNYS\n" for number in range(500))
    (folder / "assets.csv").write_text(f"symbol,asset_class,calendar\n{assets}")
    for name in ("prices", "tweets"):
        (folder / name).mkdir()
    if case == "500 price files":
        for number in range(500):
            duckdb.sql(f"copy ({PRICES}) to '{folder}/prices/S{number}.csv'")
    elif case == "prices.parquet":
        duckdb.sql(LONG_PRICES).write_parquet(str(folder / "prices" / case))
    elif case == "prices.duckdb":
        with duckdb.connect(folder / "prices" / case) as connection:
            connection.sql(LONG_PRICES).create("prices")
    elif case == "5,000 small CSV files":
        for number in range(5000):
            rows = "symbol,published_at,text\n" + "S1,2020-01-01T12:00:00Z,Shares rise\n" * 10
            (folder / "tweets" / f"{number}.csv").write_text(rows)
    elif case == "5,000 daily files":
        line = '{"created_at": "2020-01-01T12:00:00.000Z", "text": "%s"}\n' % ("word " * 30)
        for number in range(5000):
            (folder / "tweets" / str(number)).write_text(line * 40)
    else:
        rows = TEXTS.format(time=TEXT_CASES[case], count=count)
        duckdb.sql(f"copy ({rows}) to '{folder}/tweets/{case}'")


def measure(folder: Path, case: str) -> None:
    kind = "prices" if case in PRICE_CASES else "texts"
    start = time.process_time()
    table = read_table(kind, folder, pyarrow.csv.read_csv(ALIASES))
    seconds, peak = time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"{case:22} {len(table):>10,} rows {seconds:5.1f} CPU s", end=" ")
    print(f"table {table.nbytes >> 20} MB, peak {peak >> 10} MB", flush=True)


def in_new_process(step: Callable[..., None], *arguments: object) -> None:
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        pool.apply(step, arguments)


if __name__ == "__main__":
    for case in (*TEXT_CASES, "5,000 daily files", "5,000 small CSV files", *PRICE_CASES):
        with tempfile.TemporaryDirectory() as scratch:
            in_new_process(write, Path(scratch), case, int(sys.argv[1]) if sys.argv[1:] else 10**6)
            in_new_process(measure, Path(scratch), case)
