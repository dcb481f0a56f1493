-- One row per asset and trading day, with what holding it earned, for returns over several days.
select
    symbol,
    trading_date,
    if(close is null, null, 100 * exp(sum(ln(coalesce(held_ratio, 1))) over so_far)) as price_index,
    sum((close is not null and held_ratio is null)::integer) over so_far::integer as segment
from {{ ref('int_trading_days') }}
where days_ahead = 0
window so_far as (partition by symbol order by trading_date)
