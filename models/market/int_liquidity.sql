-- One row per price, with the value traded on a usual day, which decides if a book may hold the asset.
select
    symbol,
    outcome_at,
    close,
    -- Some vendors write 0 for a volume that they do not have.
    if(max(volume) over by_date > 0, avg(close * volume) over (by_date rows 19 preceding), null)
        as dollar_volume
from {{ ref('int_trading_days') }}
where close is not null
window by_date as (partition by symbol order by trading_date)
