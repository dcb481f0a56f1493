-- Which way each tradable forecast of a past day would have traded, even where its return is unknown.
with forecasts as (
    select * from {{ ref('forecasts') }}
    where is_tradable and reference_price is not null
),

assets as (
    select * from {{ ref('assets') }}
)

select
    forecasts.experiment,
    if(forecasts.method = 'zero', 'buy_and_hold', forecasts.method) as method,
    symbol,
    forecasts.trading_date,
    forecasts.asset_class,
    forecasts.split,
    forecasts.timing,
    forecasts.actual_return,
    if(forecasts.method = 'zero', 1, sign(forecasts.forecast_return)) as side
from forecasts
inner join assets using (symbol)
where forecasts.trading_date <= assets.last_price_date or assets.status = 'delisted'
