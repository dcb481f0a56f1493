{% set keys = 'experiment, method, asset_class, split' %}

with days as (
    select
        *,
        1 - wealth / greatest(1, max(wealth) over (partition by {{ keys }} order by trading_date))
            as drawdown
    from {{ ref('backtest_returns') }}
),

-- A crash that was set aside, a halt or a delisting is in no return, so it is counted here.
counts as (
    select
        {{ keys }},
        count(*) as positions,
        count(*) - count(actual_return) as positions_set_aside
    from {{ ref('int_sides') }}
    where side != 0
    group by all
)

select
    {{ keys }},
    timing,
    count(*) as days,
    {{ quoted(var('cost_bps')) }}::double as cost_bps,
    product(1 + days.gross_return) - 1 as gross_return,
    product(1 + days.net_return) - 1 as net_return,
    avg(days.net_return) / nullif(stddev_samp(days.net_return), 0) * sqrt(252) as sharpe,
    sharpe - 1.96 * sqrt((252 + sharpe ** 2 / 2) / count(*)) as sharpe_low,
    sharpe + 1.96 * sqrt((252 + sharpe ** 2 / 2) / count(*)) as sharpe_high,
    max(drawdown) as max_drawdown,
    avg(turnover) as mean_turnover,
    10000 * sum(days.gross_return) / nullif(sum(turnover), 0) as break_even_cost_bps,
    coalesce(any_value(counts.positions), 0) as positions,
    coalesce(any_value(counts.positions_set_aside), 0) as positions_set_aside
from days
left join counts using ({{ keys }})
group by {{ keys }}, timing
order by {{ keys }}
