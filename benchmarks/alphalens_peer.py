"""Compares a signal's IC, quantile returns and turnover in the published build with alphalens's."""

import time
from argparse import ArgumentParser

import pandas as pd
from alphalens import performance, utils
from duckdb import DuckDBPyConnection

from mmarp.analyst import open_published
from mmarp.home import mmarp_home

CHOSEN = "experiment = $experiment and method = $method and split = $split"
PRICES = "select trading_date::timestamp as date, symbol, price_index from price_indexes"
# The values as filed. Alphalens would fill in a missing price, so it is told which rows have none.
FACTOR = f"""
    with spans as (
        select symbol, trading_date, lag(trading_date) over by_date::timestamp as date,
            lead(segment, $horizon - 1) over by_date = segment
            and lead(price_index, $horizon - 1) over by_date is not null as is_whole
        from price_indexes window by_date as (partition by symbol order by trading_date)
    )
    select date, symbol as asset, value, can_enter and is_in_universe as is_ranked,
        actual_return is not null and coalesce(is_whole, false) as is_measured
    from signal_values join asset_days using (experiment, symbol, trading_date)
    join spans using (symbol, trading_date) where {CHOSEN}
"""
OURS = f"""
    from quantile_returns join horizon_metrics
        using (experiment, method, asset_class, split, horizon_days)
    where {CHOSEN} and horizon_days = $horizon order by quantile
"""


def side_by_side(connection: DuckDBPyConnection, chosen: dict, horizon: int) -> pd.DataFrame:
    """Ours and theirs, for a `next_close` experiment on one class of one market."""
    chosen = chosen | {"horizon": horizon}
    prices = connection.sql(PRICES).df().pivot(index="date", columns="symbol", values="price_index")
    rows = connection.execute(FACTOR, chosen).df().set_index(["date", "asset"]).sort_index()
    ours = connection.execute(OURS, chosen).df()

    def cleaned(own: pd.DataFrame, **binning: int | None) -> pd.DataFrame:
        factor = utils.get_clean_factor_and_forward_returns(
            own["value"], prices, periods=[horizon], filter_zscore=None, max_loss=1, **binning
        )
        # Equal returns must tie, whatever the rounding of the prices.
        return factor.round({factor.columns[0]: 12})

    measured = cleaned(rows[rows["is_measured"]], quantiles=None, bins=1)
    ranked = cleaned(rows[rows["is_ranked"]], quantiles=len(ours))
    kept = ranked[rows["is_measured"].reindex(ranked.index)]
    theirs = {
        "signal_rank_ic": performance.mean_information_coefficient(measured).iloc[0],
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
