-- One row per position of the per-asset backtest, before costs. The assets seen so far share their class's
-- capital equally.
{{ config(materialized='view') }}

{% set columns = 'experiment, symbol, trading_date, asset_class, split, timing' %}

with days as not materialized (
    select * from {{ ref('asset_days') }}
    where can_enter and reference_price is not null
),

arrivals as (
    select
        experiment,
        asset_class,
        first_at,
        sum(count(*)) over (partition by experiment, asset_class order by first_at) as assets
    from (select experiment, asset_class, symbol, min(cutoff_at) as first_at from days group by all)
    group by experiment, asset_class, first_at
),

shares as (
    select cutoffs.*, 1 / arrivals.assets as share
    from (select distinct experiment, asset_class, cutoff_at from days) as cutoffs
    asof inner join arrivals
        on
            cutoffs.experiment = arrivals.experiment
            and cutoffs.asset_class = arrivals.asset_class
            and cutoffs.cutoff_at >= arrivals.first_at
),

-- A bet must pay for opening and closing it. Even without costs, under a basis point is no view.
bets as (
    select
        {{ columns }},
        method,
        cutoff_at,
        outcome_at,
        actual_return,
        sign(forecast_return) * share as position
    from {{ ref('int_point_forecasts') }}
    inner join (select symbol, cost_bps from {{ ref('stg_assets') }}) using (symbol)
    inner join shares using (experiment, asset_class, cutoff_at)
    where
        is_tradable and reference_price is not null
        and 10000 * abs(forecast_return) > greatest(2 * cost_bps, 1)
)

select * from bets

union all by name

-- A holder keeps the asset overnight, whatever the timing.
select
    {{ columns }},
    'buy_and_hold' as method,
    if(timing = 'pre_open', days.window_start_at, days.cutoff_at) as cutoff_at,
    days.outcome_at,
    trading_days.close_return as actual_return,
    shares.share as position
from days
inner join {{ ref('int_trading_days') }} as trading_days using (symbol, trading_date)
inner join shares using (experiment, asset_class, cutoff_at)
