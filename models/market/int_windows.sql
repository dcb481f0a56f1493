-- One row per timing, asset and trading day: when texts may be read, the return to forecast, and what the
-- returns known by then say. Every guard against look-ahead rests on this cut-off.
with days as (
    select * from {{ ref('int_trading_days') }}
),

experiments as (
    select * from {{ ref('experiment_settings') }}
),

lagged as (
    select
        *,
        lag(close) over by_date as reference_price,
        lag(source_file) over by_date as reference_file,
        lag(source_line) over by_date as reference_line,
        lag(close_at) over by_date as previous_close_at,
        lag(close_at, 2) over by_date as earlier_close_at,
        -- A close that is still to come is taken to be as good as the last.
        if(days_ahead = 2, lag(is_dealable, 2) over by_date, lag(is_dealable) over by_date)
            as can_enter_at_close,
        -- A market that never shuts has no night to read.
        count(open) over by_date > (open is not null)::integer
        and open_at > previous_close_at + {{ reaction_time() }} as has_opens
    from days
    window by_date as (partition by symbol order by trading_date)
),

timings as (
    select distinct
        timing,
        timing in ('pre_open', 'reaction') as is_overnight,
        if(timing = 'nowcast', interval 0 minute, {{ reaction_time() }}) as reaction_time
    from experiments
),

windows as (
    select
        timings.timing,
        lagged.symbol,
        lagged.trading_date,
        lagged.timezone,
        lagged.reference_price,
        lagged.reference_file,
        lagged.reference_line,
        lagged.days_ahead,
        lagged.outcome_at,
        -- Where the calendar is borrowed, the filed open is from another hour, such as the night before.
        case timings.timing
            when 'next_close' then lagged.can_enter_at_close
            when 'pre_open' then not lagged.has_own_hours
            else false
        end as can_enter,
        if(timings.timing = 'next_close', lagged.earlier_close_at, lagged.previous_close_at)
        - timings.reaction_time as window_start_at,
        case timings.timing
            when 'next_close' then lagged.previous_close_at
            when 'nowcast' then lagged.close_at
            else lagged.open_at
        end - timings.reaction_time as cutoff_at,
        case timings.timing
            when 'pre_open' then lagged.session_return
            when 'reaction' then (1 + lagged.close_return) / (1 + lagged.session_return) - 1
            else lagged.close_return
        end as actual_return
    from lagged
    cross join timings
    where lagged.previous_close_at is not null and (not timings.is_overnight or lagged.has_opens)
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
    windows.*,
    histories.mean_return,
    coalesce(histories.past_returns, []) as past_returns,
    if(histories.known_returns >= 10, nullif(histories.volatility, 0), null) as volatility
from windows
asof left join histories
    on
        windows.timing = histories.timing
        and windows.symbol = histories.symbol
        and windows.cutoff_at > histories.outcome_at
