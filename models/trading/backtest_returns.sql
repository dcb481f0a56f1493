-- One row per method, asset class and day of the per-asset backtest, for its wealth over time.
with calendar as (  -- noqa: ST03
    select * replace (if(method = 'zero', 'buy_and_hold', method) as method)
    from {{ ref('int_book_days') }}
)

select *
from ({{ book_days(ref('backtest_positions'), 'calendar', 'experiment, method, asset_class', 'split') }})
order by experiment, method, asset_class, trading_date
