-- One row per asset and trading day, priced or not, with the returns that can be believed.
with assets as (
    select * from {{ ref('stg_assets') }}
),

sessions as (
    select
        *,
        lag(previous_date) over (partition by calendar order by session_date) as earlier_date
    from {{ ref('int_exchange_sessions') }}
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

-- Without a calendar, the days are those with a row. An empty close is a holiday; a bad one is not.
filed_days as (
    select distinct
        symbol,
        prices.price_date as trading_date
    from {{ ref('int_prices') }} as prices
    inner join spans using (symbol)
    where
        symbol in (select symbol from assets where calendar is null)
        and prices.price_date between spans.first_date and spans.last_date
        and (
            prices.problem is null
            or isodow(prices.price_date) < 6 and prices.problem in (
                'zero or negative price', 'unreadable close', 'another row has another close'
            )
        )
),

weeks as (
    select
        *,
        list_distinct(list(isodow(trading_date)) over recent) as weekdays
    from filed_days
    window recent as (partition by symbol order by trading_date range interval 14 day preceding)
),

-- A market that has kept to weekdays also shuts at Christmas and New Year.
next_days as (
    select
        symbol,
        unnest(min(day::date, 2)) as trading_date
    from weeks
    inner join spans using (symbol)
    cross join unnest(range(spans.last_date + 1, spans.last_date + 15, interval 1 day)) as later (day)
    where
        weeks.trading_date = spans.last_date
        and if(
            list_max(weeks.weekdays) > 5,
            list_contains(weeks.weekdays, isodow(day)) or len(weeks.weekdays) < 5,
            isodow(day) < 6 and strftime(day, '%m-%d') not in ('12-25', '01-01')
        )
    group by symbol
),

-- One day before the first price opens the first window; two after the last are to be forecast.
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
        and coalesce(sessions.earlier_date <= spans.last_date, true)

    union all by name

    select * from weeks

    union all by name

    select * from next_days

    union all by name

    select
        symbol,
        min(trading_date) - if(isodow(min(trading_date)) = 1, 3, 1) as trading_date
    from filed_days
    group by symbol
),

priced as (
    select
        days.symbol,
        days.trading_date,
        days.open_at,
        moves.* exclude (symbol, price_date, close_doubt, session_doubt),
        coalesce(assets.timezone, days.timezone) as timezone,
        {{ close_at('days.close_at', 'days.trading_date') }} as close_at,
        -- A future's close_time is set early on purpose, and its calendar is borrowed.
        assets.close_time is not null and assets.asset_class != 'stock' as has_own_hours,
        case
            when not has_own_hours or assets.asset_class = 'fx' then null
            when days.close_at is null then {{ in_utc('days.trading_date + 1', 'assets.timezone') }}
            else greatest(
                days.close_at, {{ in_utc('days.trading_date + assets.close_time', 'assets.timezone') }}
            )
        end as settled_at,
        if(
            has_own_hours and moves.open is not null and days.open_at is not null,
            'open is not the calendar''s', moves.session_doubt
        ) as session_doubt,
        days.trading_date - moves.previous_date as span,
        case
            when moves.previous_date is null then null
            when moves.previous_date != lag(days.trading_date) over by_date or span > 14
                then 'spans more than a day'
            -- Without a calendar, up to two weekdays are taken for holidays.
            when
                days.weekdays is not null and span > 1 and (
                    list_has_all(days.weekdays, [6, 7])
                    or len(list_filter(
                        range(1, span), lambda n: isodow(moves.previous_date + n::integer) < 6
                    )) > 2
                )
                then 'spans more than a day'
            else moves.close_doubt
        end as close_doubt
    from days
    inner join assets on days.symbol = assets.symbol
    left join moves on days.symbol = moves.symbol and days.trading_date = moves.price_date
    window by_date as (partition by days.symbol order by days.trading_date)
)

select
    * exclude (settled_at, ratio, previous_date, first_date, last_date),
    greatest(close_at, settled_at) as outcome_at,
    if(close_doubt is null, ratio - 1, null) as close_return,
    if(session_doubt is null, close / open - 1, null) as session_return,
    count(*) filter (trading_date > last_date) over (partition by symbol order by trading_date)
        as days_ahead
from priced
inner join spans using (symbol)
