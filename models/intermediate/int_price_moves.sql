with prices as (
    select * from {{ ref('int_prices') }}
),

fixes as (
    select * from {{ ref('stg_price_fixes') }}
),

paired as (
    select
        * exclude (problem),
        lag(price_date) over by_date as previous_date,
        lag(close) over by_date as previous_close,
        lag(return_close) over by_date as previous_return_close
    from prices
    where problem is null
    window by_date as (partition by symbol order by price_date)
),

-- A fix dated on a day without a price belongs to the move across that day.
factors as (
    select
        paired.symbol,
        paired.price_date,
        product(fixes.factor) as factor
    from fixes
    asof inner join paired on fixes.symbol = paired.symbol and fixes.fix_date <= paired.price_date
    group by all
)

select
    paired.*,
    factors.factor,
    paired.return_close / paired.previous_return_close as filed_ratio,
    filed_ratio * coalesce(factors.factor, 1) as ratio
from paired
left join factors on paired.symbol = factors.symbol and paired.price_date = factors.price_date
