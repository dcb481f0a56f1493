-- The 20 days whose equilibrium lay furthest from the asset's usual one, with their texts.
with departures as (
    select
        *,
        equilibrium_return
        - median(equilibrium_return) over (partition by experiment, symbol) as departure
    from {{ ref('equilibria') }}
    where status not in ('no_texts', 'not_scored')
)

select
    experiment,
    symbol,
    trading_date,
    asset_days.timing,
    round(100 * departures.departure, 2) as departure_percent,
    departures.status,
    round(100 * asset_days.actual_return, 2) as actual_percent,
    contexts.context_text
from departures
inner join {{ ref('asset_days') }} as asset_days using (experiment, symbol, trading_date)
inner join {{ ref('contexts') }} as contexts using (experiment, symbol, trading_date)
order by abs(departures.departure) desc
limit 20
