-- One row per price, put on its trading day or told why it has none. Only earlier rows are evidence.
with prices as not materialized (
    select * from {{ ref('stg_prices') }}
),

assets as (
    select
        *,
        asset_class in ('fx', 'commodity') as opens_on_the_eve
    from {{ ref('stg_assets') }}
),

sessions as (
    select * from {{ ref('int_exchange_sessions') }}
),

calendars as (
    select
        calendar,
        min(session_date) as first_date,
        max(session_date) as last_date,
        bool_or(isodow(session_date) = 7) as has_sundays
    from sessions
    group by calendar
),

-- Bars that run from Sunday to Thursday, in a market that does not, are dated by their opens.
weeks as (
    select
        symbol,
        price_date,
        count(*) filter (isodow(price_date) = 7) over recent as sundays,
        count(*) filter (isodow(price_date) = 5) over recent as fridays,
        price_date - min(price_date) over by_date >= 7 as is_past_first_week,
        close = lag(close) over by_date as is_unchanged
    from (select symbol, price_date, min(close) as close from prices where problem is null group by all)
    where symbol in (select symbol from prices where is_stamped_late or isodow(price_date) > 5)
    window
        by_date as (partition by symbol order by price_date),
        recent as (by_date range interval 21 day preceding)
),

dated as (
    select
        prices.* exclude (price_date, is_stamped_late),
        assets.opens_on_the_eve and prices.is_stamped_late and weeks.fridays = 0 as may_be_eve,
        prices.price_date + coalesce(may_be_eve and weeks.sundays > 0, false)::integer as price_date,
        weeks.sundays,
        weeks.fridays = 0 and weeks.sundays > 0 and weeks.is_past_first_week as lacks_fridays,
        weeks.is_unchanged
    from prices
    left join assets using (symbol)
    left join weeks using (symbol, price_date)
),

judged as (
    select
        dated.* exclude (may_be_eve, sundays, lacks_fridays, is_unchanged) replace (
            case
                when dated.problem is not null then dated.problem
                when dated.may_be_eve and dated.sundays = 0 then 'bar may be stamped at its open'
                when
                    not dated.may_be_eve and dated.lacks_fridays
                    and coalesce(not calendars.has_sundays, assets.opens_on_the_eve)
                    then 'dated a day early'
                when dated.price_date not between calendars.first_date and calendars.last_date
                    then 'beyond the years of ' || assets.calendar
                -- Without a calendar, a weekend row is a session unless it is a stub or a filler.
                when
                    sessions.session_date is null and isodow(dated.price_date) > 5
                    and (assets.calendar is not null or assets.opens_on_the_eve or dated.is_unchanged)
                    then 'weekend'
                when sessions.session_date is null and assets.calendar is not null
                    then 'not a trading day of ' || assets.calendar
                when
                    dated.price_date >= {{ build_started_at() }}::date - 2
                    and {{ close_at('sessions.close_at', 'dated.price_date') }} > {{ build_started_at() }}
                    then 'dated in the future'
            end as problem
        )
    from dated
    left join assets on dated.symbol = assets.symbol
    left join calendars on assets.calendar = calendars.calendar
    left join sessions on assets.calendar = sessions.calendar and dated.price_date = sessions.session_date
),

repeated_days as (
    select
        symbol,
        price_date,
        greatest(max(close) / min(close), max(return_close) / min(return_close)) > 1 + 1e-6 as is_disputed,
        arg_min((source_file, source_line), (open, close, source_file, source_line)) as first_row,
        [min(source_file), max(source_file)] as files
    from judged
    where problem is null
    group by all
    having count(*) > 1
)

select
    judged.* replace (
        case
            when judged.problem is not null then judged.problem
            when repeated_days.is_disputed then 'another row has another close'
            when repeated_days.first_row != (judged.source_file, judged.source_line)
                then 'repeats another row'
        end as problem
    ),
    repeated_days.files as files_that_agree
from judged
left join repeated_days using (symbol, price_date)
