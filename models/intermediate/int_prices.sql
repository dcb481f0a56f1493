with prices as (
    select * from {{ ref('stg_prices') }}
),

assets as (
    select * from {{ ref('stg_assets') }}
),

sessions as (
    select * from {{ ref('int_exchange_sessions') }}
)

select
    prices.* replace (
        case
            when prices.problem is not null then prices.problem
            when sessions.session_date is null and isodow(prices.price_date) > 5 then 'weekend'
            when sessions.session_date is null and assets.calendar is not null
                then 'not a trading day of ' || assets.calendar
            when row_number() over same_day > 1 then 'repeats another row'
        end as problem
    )
from prices
left join assets on prices.symbol = assets.symbol
left join sessions on assets.calendar = sessions.calendar and prices.price_date = sessions.session_date
window same_day as (
    partition by prices.symbol, prices.price_date
    order by prices.problem nulls first, prices.open, prices.close, prices.source_file, prices.source_line
)
