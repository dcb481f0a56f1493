-- One row per experiment and asset, with its newest forecast: the table to open in the morning.
{{ config(materialized='view') }}

with forecasts as (
    select * from {{ ref('forecasts') }}
),

assets as (
    select * from {{ ref('assets') }}
)

select
    forecasts.* exclude (method, split) replace (
        if(
            assets.status != 'ok' and forecasts.trading_date > assets.last_price_date,
            assets.status, forecasts.status
        ) as status,
        forecasts.is_tradable and (assets.status = 'ok' or forecasts.trading_date <= assets.last_price_date)
            as is_tradable
    )
from forecasts
inner join assets using (symbol)
inner join {{ ref('asset_days') }} as asset_days using (experiment, symbol, trading_date)
where forecasts.method = 'mmarp' and (forecasts.reference_price is not null or asset_days.is_next_day)
qualify forecasts.trading_date = max(forecasts.trading_date) over (partition by forecasts.experiment, symbol)
order by forecasts.experiment, symbol
