"""Times every dbt model on a generated or a given market, with synthetic scores of its own."""

import json
import os
import subprocess
import sys
import tempfile
import time
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import duckdb
import exchange_calendars
import pyarrow as pa

from mmarp.asking.scores import StoredScorer
from mmarp.preflight.scratch import parse_vars
from mmarp.scoring import ScorerSpec
from mmarp.store.scores import SCHEMA, with_keys

ROOT = Path(__file__).parents[1]
TEXTS_PER_ASSET = 20_000
WORDS = (
    "shares rise fall after profit sales miss beat forecast analysts say the a new record deal "
    "guidance cut strong weak demand Q3 2.5% $120 calls puts today market outlook growth risk"
)

# Nine texts in ten are tweets on one asset, some retweeted, linked or spammed; the rest are
# general news that may name one.
TEXTS = """
    with drawn as (
        select n, hash(n) % $assets as asset, hash(n, 1) % 10 as form,
            timestamptz '2021-01-01 00:00Z' + to_seconds((hash(n, 2) % 94_500_000)::bigint) as "at",
            array_to_string(list_transform(
                range(8 + (hash(n, 3) % 16)::integer),
                lambda place: $words[1 + (hash(n * 31 + place) % len($words))::integer]
            ), ' ') as sentence
        from range($first, $last) as numbers (n)
    )
    select if($is_general, null, 'S' || asset) as symbol, "at" as published_at,
        case
            when $is_general then if(form = 0, 'Firm' || asset || ' ', '') || sentence
            when form < 2 then 'RT @someone: $S' || asset || ' ' || sentence
            when form < 5 then '$S' || asset || ' ' || sentence || ' https://example.com/' || n
            when form = 5 then '$AA $BB $CC $DD $EE ' || sentence
            else sentence || ' $S' || asset
        end as text
    from drawn
"""
PRICES = """
    select 'S' || asset as symbol, day as date,
        100 * exp(sum((hash(asset, day) % 1000) / 20000 - 0.025) over so_far) as close
    from range($assets) as assets (asset), days
    window so_far as (partition by asset order by day)
"""
# Demand falls with the price, around a level that differs by story.
SCORES = """
    select key, arg_min(
        [(hash(symbol, trading_date, story) % 100 / 50 - 1 - 15 * coalesce(price_offset, 0))
            * if(role = 'seller', -1, 1) - 5, -5.0],
        (symbol, trading_date, story)
    ) as log_probabilities
    from keyed_prompts
    group by key
"""


def generate(folder: Path, assets: int) -> None:
    for name in ("prices", "news", "tweets"):
        (folder / name).mkdir(parents=True)
    listing = [f"S{n},Firm{n},stock,XNYS" for n in range(assets)]
    (folder / "assets.csv").write_text("\n".join(["symbol,name,asset_class,calendar", *listing]))
    sessions = exchange_calendars.get_calendar("XNYS", "2021-01-01", "2023-12-31").sessions
    with duckdb.connect() as connection:
        connection.register("days", pa.table({"day": sessions.date}))
        prices = connection.sql(PRICES, params={"assets": assets})
        prices.write_csv(str(folder / "prices/all.csv"))
        share = assets * TEXTS_PER_ASSET // 10
        for part in range(10):
            settings = {"assets": assets, "words": WORDS.split(), "is_general": part == 0}
            settings |= {"first": part * share, "last": (part + 1) * share}
            file = folder / ("tweets" if part else "news") / f"part{part}.parquet"
            connection.sql(TEXTS, params=settings).write_parquet(str(file))


def build(folder: Path, values: dict[str, Any], *flags: str) -> tuple[float, float]:
    """Seconds, and peak memory in GB."""
    home, started = folder / "home", time.perf_counter()
    command = [str(Path(sys.executable).with_name("dbt")), "build", "--quiet", *flags]
    command += ["--vars", json.dumps(values)]
    command += ["--target-path", str(home / "target"), "--log-path", str(home / "logs")]
    process = subprocess.Popen(command, cwd=ROOT, env=os.environ | {"MMARP_HOME": str(home)})
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("The build failed.")
    return time.perf_counter() - started, usage.ru_maxrss / 1e6


def fill_store(home: Path) -> None:
    scorer = StoredScorer(ScorerSpec(), home)
    with duckdb.connect(home / "build/mmarp.duckdb", read_only=True) as connection:
        prompts = connection.sql("from internal.int_score_requests")
        connection.register("keyed_prompts", with_keys(prompts))
        scorer.store.append("float32", connection.sql(SCORES).to_arrow_table().cast(SCHEMA))


def measure(folder: Path, values: dict[str, Any], title: str) -> None:
    if not (folder / "home/scores").exists():
        build(folder, values, "--select", "+int_score_requests", "--indirect-selection", "empty")
        fill_store(folder / "home")
    seconds, memory = build(folder, values)
    print(f"\n{title}: {seconds:.0f} s, {memory:.1f} GB. The slowest steps:")
    results = json.loads((folder / "home/target/run_results.json").read_text())["results"]
    for result in sorted(results, key=lambda each: -each["execution_time"])[:14]:
        print(f"{result['execution_time']:7.1f} s  {result['unique_id'].split('.')[2]}")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--assets", nargs="+", type=int, default=[50, 500])
    parser.add_argument("--data", type=Path, help="a dataset folder, in place of generated ones")
    parser.add_argument("--vars", type=parse_vars, default={}, help="as for dbt")
    parser.add_argument("--keep", type=Path, help="a folder in which to reuse data and scores")
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        root = (flags.keep or Path(scratch)).absolute()
        if data := flags.data:
            measure(root / data.name, flags.vars | {"data_dir": str(data.absolute())}, data.name)
            return
        for assets in flags.assets:
            data = root / str(assets) / "data"
            if not data.exists():
                generate(data, assets)
            title = f"{assets} assets, {assets * TEXTS_PER_ASSET:,} texts"
            measure(data.parent, flags.vars | {"data_dir": str(data)}, title)


if __name__ == "__main__":
    main()
