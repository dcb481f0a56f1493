-- One row per method, date, quantile and horizon, with the share of assets that were not in it a horizon
-- earlier.
{% set book = 'experiment, method, asset_class' %}

with numbers as (
    select
        {{ book }},
        trading_date,
        row_number() over (partition by {{ book }} order by trading_date) as day_number
    from {{ ref('int_book_days') }}
),

members as materialized (
    select {{ book }}, trading_date, day_number, quantile, symbol
    from {{ ref('int_rankings') }}
    inner join numbers using ({{ book }}, trading_date)
),

looking_back as (
    select * replace (day_number - horizon_days as day_number)
    from members
    cross join unnest({{ horizons() }}) as horizons (horizon_days)
)

select
    {{ book }},
    looking_back.trading_date,
    quantile,
    horizon_days,
    1 - count(earlier.trading_date) / count(*) as turnover
from looking_back
left join members as earlier using ({{ book }}, day_number, quantile, symbol)
semi join (select distinct {{ book }}, day_number, quantile from members)
    using ({{ book }}, day_number, quantile)
group by all
