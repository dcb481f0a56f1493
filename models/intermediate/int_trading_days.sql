-- depends_on: {{ ref('int_price_checks') }}
with assets as (
    select * from {{ ref('stg_assets') }}
),

sessions as (
    select * from {{ ref('int_exchange_sessions') }}
),

moves as (
    select * from {{ ref('int_price_moves') }}
),

spans as (
    select
        symbol,
        min(price_date) as first_date,
        max(price_date) as last_date
    from moves
    group by all
),

-- One day before the first price opens the first window; one after the last is the next forecast.
days as (
    select
        assets.symbol,
        sessions.session_date as trading_date,
        sessions.open_at,
        sessions.close_at,
        sessions.timezone
    from assets
    inner join spans on assets.symbol = spans.symbol
    inner join sessions on assets.calendar = sessions.calendar
    where
        coalesce(sessions.next_date >= spans.first_date, true)
        and coalesce(sessions.previous_date <= spans.last_date, true)

    union all by name

    select
        symbol,
        trading_date
    from (
        select symbol, price_date as trading_date from moves
        union all
        select symbol, first_date - if(isodow(first_date) = 1, 3, 1) as trading_date from spans
        union all
        select symbol, last_date + if(isodow(last_date) = 5, 3, 1) as trading_date from spans
    )
    where symbol in (select symbol from assets where calendar is null)
),

priced as (
    select
        days.symbol,
        days.trading_date,
        days.open_at,
        moves.open,
        moves.close,
        moves.source_file,
        moves.source_line,
        coalesce(assets.timezone, days.timezone) as timezone,
        least(
            days.close_at,
            timezone('UTC', timezone(assets.timezone, days.trading_date + assets.close_time))
        ) as close_at,
        -- After a missing price the move spans more than a day, and is no day's return.
        case
            when
                moves.previous_date = lag(days.trading_date) over by_date
                and days.trading_date - moves.previous_date <= 14
                then moves.ratio - 1
        end as close_return
    from days
    inner join assets on days.symbol = assets.symbol
    left join moves on days.symbol = moves.symbol and days.trading_date = moves.price_date
    window by_date as (partition by days.symbol order by days.trading_date)
)

select
    *,
    close / open - 1 as session_return
from priced
