-- One row per asset-day with a known return, with what in its curves might predict the size of the move.
{{ config(materialized='view') }}

with asset_days as (
    select * from {{ ref('asset_days') }}
),

equilibria as (
    select * from {{ ref('equilibria') }}
    where status not in ('no_texts', 'not_scored')
)

-- Predictors are in units of volatility, so that they can add to it in proportion.
select
    experiment,
    symbol,
    trading_date,
    asset_days.timing,
    asset_days.asset_class,
    asset_days.volatility,
    abs(asset_days.actual_return) as move_size,
    volatility * (avg(steepness) over by_asset - steepness) as flatness,
    volatility * (equilibria.disagreement - avg(equilibria.disagreement) over by_asset) as disagreement,
    volatility * (abs(excess_demand) - avg(abs(excess_demand)) over by_asset) as conviction
from asset_days
inner join equilibria using (experiment, symbol, trading_date)
where asset_days.actual_return is not null and asset_days.volatility is not null
window by_asset as (partition by experiment, symbol)
