with prices as (
    select * from {{ ref('raw_prices') }}
),

listed_assets as (
    select * from {{ ref('raw_assets') }}
),

assets as (
    select * from {{ ref('stg_assets') }}
)

select
    prices.symbol,
    prices.price_date,
    prices.close,
    prices.source_file,
    prices.source_line,
    case when prices.open > 0 then prices.open end as open,
    {% if var('use_adjusted_close') | string | lower == 'true' -%}
        case when prices.adjusted_close > 0 then prices.adjusted_close end
    {%- else -%}
        prices.close
    {%- endif %} as return_close,
    case
        when prices.problem is not null then prices.problem
        when prices.symbol not in (select symbol from listed_assets) then 'symbol not in assets.csv'
        when not (prices.close > 0 and isfinite(prices.close)) then 'zero or negative price'
    end as problem
from prices
where
    prices.symbol is null
    or prices.symbol in (select symbol from assets)
    or prices.symbol not in (select symbol from listed_assets)
