with days as (
    select * from {{ ref('int_trading_days') }}
),

experiments as (
    select * from {{ ref('stg_experiments') }}
),

lagged as (
    select
        *,
        lag(close) over by_date as reference_price,
        lag(source_file) over by_date as reference_file,
        lag(source_line) over by_date as reference_line,
        lag(close_at) over by_date as previous_close_at,
        lag(close_at, 2) over by_date as earlier_close_at,
        lag(is_dealable) over by_date as can_enter_at_close,
        -- A market that never shuts has no night to read.
        count(open) over by_date > (open is not null)::integer
        and open_at > previous_close_at + {{ reaction_time() }} as has_opens,
        lead(trading_date) over by_date is null and close is null as is_next_day
    from days
    window by_date as (partition by symbol order by trading_date)
),

timings as (
    select distinct
        timing,
        if(is_tradable_timing, {{ reaction_time() }}, interval 0 minute) as reaction_time
    from experiments
)

select
    timings.timing,
    lagged.symbol,
    lagged.trading_date,
    lagged.timezone,
    lagged.reference_price,
    lagged.reference_file,
    lagged.reference_line,
    lagged.is_next_day,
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
        when 'pre_open' then lagged.open_at
        when 'nowcast' then lagged.close_at
    end - timings.reaction_time as cutoff_at,
    if(timings.timing = 'pre_open', lagged.session_return, lagged.close_return) as actual_return
from lagged
cross join timings
where lagged.previous_close_at is not null and (timings.timing != 'pre_open' or lagged.has_opens)
