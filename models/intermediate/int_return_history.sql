with windows as (
    select * from {{ ref('int_windows') }}
),

histories as (
    select
        timing,
        symbol,
        outcome_at,
        avg(actual_return) over so_far as mean_return,
        list(actual_return) over (so_far rows 9 preceding) as past_returns,
        -- A week, a month and a quarter: quick to rise, and not calmed by a few quiet days.
        sqrt((
            {% for days in [5, 20, 60] -%}
                avg(actual_return ** 2) over (so_far rows {{ days - 1 }} preceding) {{ '+' if not loop.last }}
            {% endfor -%}
        ) / 3) as volatility,
        count(*) over so_far as known_returns
    from windows
    where actual_return is not null
    window so_far as (partition by timing, symbol order by outcome_at)
)

select
    windows.timing,
    windows.symbol,
    windows.trading_date,
    histories.mean_return,
    coalesce(histories.past_returns, []) as past_returns,
    if(histories.known_returns >= 10, nullif(histories.volatility, 0), null) as volatility
from windows
asof left join histories
    on
        windows.timing = histories.timing
        and windows.symbol = histories.symbol
        and windows.cutoff_at > histories.outcome_at
