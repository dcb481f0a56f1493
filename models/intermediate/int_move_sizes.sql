{{ config(materialized='view') }}

with asset_days as (
    select * from {{ ref('asset_days') }}
),

equilibria as (
    select * from {{ ref('equilibria') }}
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
    {% for name, value in {
        'flatness': '-equilibria.steepness',
        'disagreement': 'equilibria.disagreement',
        'conviction': 'abs(equilibria.excess_demand)',
    }.items() -%}
        asset_days.volatility * ({{ value }} - avg({{ value }}) over by_asset) as {{ name }},
    {% endfor %}
from asset_days
inner join equilibria using (experiment, symbol, trading_date)
where asset_days.actual_return is not null and asset_days.volatility is not null
window by_asset as (partition by experiment, symbol)
