with sides as (
    select * from {{ ref('int_sides') }}
    where actual_return is not null
),

-- The assets seen so far share their class's capital equally. One that cannot trade earns nothing.
positions as (
    select
        sides.*,
        sides.side / count(distinct sides.symbol) over (
            partition by experiment, method, asset_class order by trading_date
        ) as position
    from sides
)

select
    * exclude (side, actual_return),
    -- A position from open to close is bought and sold each day.
    if(
        timing = 'pre_open',
        2 * abs(position),
        abs(position - lag(position, 1, 0) over by_date)
    ) as turnover,
    position * actual_return as gross_return,
    gross_return - turnover * {{ quoted(var('cost_bps')) }}::double / 10000 as net_return
from positions
window by_date as (partition by experiment, method, symbol order by trading_date)
