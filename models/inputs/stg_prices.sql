-- One row per price of a selected or unknown asset, with the faults that the row shows by itself.
with prices as (
    select * from {{ ref('raw_prices') }}
),

listed_assets as (
    select * from {{ ref('raw_assets') }}
)

select
    prices.symbol,
    prices.price_date,
    prices.is_stamped_late,
    prices.close,
    prices.volume,
    prices.dividend,
    prices.split,
    prices.contract,
    case when prices.adjusted_close > 0 then prices.adjusted_close end as adjusted_close,
    prices.source_file,
    prices.source_line,
    case when prices.open > 0 then prices.open end as open,
    if({{ uses_adjusted_close() }}, nullif(greatest(prices.adjusted_close, 0), 0), prices.close)
        as return_close,
    case
        when prices.problem is not null then prices.problem
        when prices.symbol not in (select symbol from listed_assets) then 'symbol not in assets.csv'
        when not (prices.close > 0 and isfinite(prices.close)) then 'zero or negative price'
        when prices.price_date > {{ build_started_at() }}::date + 1 then 'dated in the future'
        when prices.price_date < '1800-01-01' then 'unreadable date'
    end as problem
from prices
where not {{ is_left_out('prices.symbol', 'listed_assets') }}
