-- One row per imagined headline and experiment, with the day that it applies to, or why there is none.
with scenarios as (
    select * from {{ ref('stg_scenarios') }}
),

asset_days as (
    select * from {{ ref('asset_days') }}
    where reference_price is not null or is_next_day
)

select
    scenarios.* exclude (trading_date),
    asset_days.experiment,
    asset_days.trading_date,
    if(asset_days.experiment is null, 'no such asset-day in this build', null) as problem
from scenarios
left join asset_days
    on
        scenarios.symbol = asset_days.symbol
        and coalesce(scenarios.trading_date = asset_days.trading_date, true)
qualify
    asset_days.trading_date is not distinct from
    max(asset_days.trading_date) over (partition by scenarios.source_line, asset_days.experiment)
