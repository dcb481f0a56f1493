"""Compares the published build's ICs, quantile returns and turnover with alphalens's."""

import tempfile
import time
from argparse import ArgumentParser
from pathlib import Path

import pandas as pd
from alphalens import performance, utils
from duckdb import DuckDBPyConnection

from mmarp.analyst import open_published
from mmarp.exporting.alphalens import write_factor
from mmarp.home import mmarp_home

CHOSEN = "experiment = $experiment and method = $method and split = $split"
# Alphalens is given the same asset-days. Where a move was set aside it would see a flat price.
ROWS = f"""
    with spans as (
        select symbol, trading_date, lead(segment, $horizon - 1) over by_date = segment
            and lead(price_index, $horizon - 1) over by_date is not null as is_whole
        from price_indexes window by_date as (partition by symbol order by trading_date)
    )
    select trading_date::timestamp as day, symbol as asset, is_in_universe,
        actual_return is not null and coalesce(is_whole, false) as is_measured
    from forecasts left join spans using (symbol, trading_date) where {CHOSEN}
"""


def side_by_side(connection: DuckDBPyConnection, chosen: dict, horizon: int) -> pd.DataFrame:
    """Ours and theirs, for a `next_close` experiment on one class of one market."""
    with tempfile.TemporaryDirectory() as folder:
        files = write_factor(connection, Path(folder), chosen["experiment"], chosen["method"])
        factor, prices = map(pd.read_parquet, files)
    chosen = chosen | {"horizon": horizon}
    rows = connection.execute(ROWS, chosen).df()
    rows["date"] = prices.index[prices.index.get_indexer(rows["day"]) - 1]
    rows = rows.set_index(["date", "asset"]).join(factor, how="inner").sort_index()
    ours = connection.execute(
        f"""from quantile_returns join horizon_metrics
            using (experiment, method, asset_class, split, horizon_days)
        where {CHOSEN} and horizon_days = $horizon order by quantile""",
        chosen,
    ).df()

    def cleaned(own: pd.DataFrame, **binning: int | None) -> pd.DataFrame:
        return utils.get_clean_factor_and_forward_returns(
            own["factor"], prices, periods=[horizon], filter_zscore=None, max_loss=1, **binning
        )

    measured = cleaned(rows[rows["is_measured"]], quantiles=None, bins=1)
    ranked = cleaned(rows[rows["is_in_universe"] & (rows["factor"] != 0)], quantiles=len(ours))
    kept = ranked[rows["is_measured"].reindex(ranked.index)]
    theirs = {
        "mean_daily_rank_ic": performance.mean_information_coefficient(measured).iloc[0],
        "mean_return": performance.mean_return_by_quantile(kept, demeaned=False)[0].iloc[:, 0],
        "excess_return": performance.mean_return_by_quantile(kept)[0].iloc[:, 0],
        "turnover": [_turnover(ranked, quantile, horizon) for quantile in ours["quantile"]],
    }
    ours = ours.set_index("quantile")[list(theirs)]
    return pd.concat({"ours": ours, "alphalens": pd.DataFrame(theirs, ours.index)}, axis=1)


def _turnover(ranked: pd.DataFrame, quantile: int, horizon: int) -> float:
    # Its first days have nothing to compare with, and it calls that no turnover.
    daily = performance.quantile_turnover(ranked["factor_quantile"], quantile, horizon)
    return daily.iloc[horizon:].mean()


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("method")
    parser.add_argument("--experiment", default="forecast")
    parser.add_argument("--split", default="train", help="the first, as turnover looks back")
    chosen = vars(parser.parse_args())
    with open_published(mmarp_home()) as connection:
        for horizon in (1, 5, 20):
            started = time.perf_counter()
            both = side_by_side(connection, chosen, horizon)
            gaps = (both["ours"] - both["alphalens"]).abs().max()
            print(f"{both}\nHorizon {horizon}, {time.perf_counter() - started:.1f} s:\n{gaps}")


if __name__ == "__main__":
    main()
