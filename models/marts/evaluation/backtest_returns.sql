with positions as (
    select * from {{ ref('backtest_positions') }}
),

days as (
    select
        experiment,
        method,
        asset_class,
        trading_date,
        split,
        timing,
        sum(turnover) as turnover,
        sum(gross_return) as gross_return,
        sum(net_return) as net_return
    from positions
    group by all
)

select
    *,
    product(1 + net_return) over (
        partition by experiment, method, asset_class, split order by trading_date
    ) as wealth
from days
order by all
