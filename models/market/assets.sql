-- One row per selected asset, with whether its prices are current. One bad asset never stops the others.
with assets as (
    select * from {{ ref('stg_assets') }}
),

days as (
    select * from {{ ref('int_trading_days') }}
    where days_ahead < 2
),

rejections as (
    select
        symbol,
        mode(problem) as usual_rejection,
        count(*) filter (problem = 'dated a day early') as early_rows
    from {{ ref('int_prices') }}
    where problem is not null
    group by symbol
),

histories as (
    select
        symbol,
        max(trading_date) filter (close is not null) as last_price_date,
        -- Some vendors repeat a dead asset's last close.
        last_price_date - max(trading_date) filter (filed_ratio != 1) >= 28
        or not arg_max(is_dealable, trading_date) as has_stopped,
        max(trading_date) as next_date,
        max(close_at) as next_close_at,
        count(close) as prices,
        count(close_return) as returns,
        count(*) filter (close_doubt = 'FX close runs a day late') > returns as is_mostly_late,
        mode(close_doubt) as usual_doubt
    from days
    group by symbol
),

-- Every listed asset counts, selected or not. A lone date is a slip, and moves no one's clock.
latest as (
    select
        (select max(close_at) from days where close_return is not null) as close_at,
        max(if(last_dates[1] - last_dates[2] <= 5, last_dates[1], last_dates[2])) as price_date
    from (
        select max(price_date, 2) as last_dates
        from {{ ref('raw_prices') }}
        where close > 0 and price_date <= {{ build_started_at() }}
        group by symbol
    )
),

statuses as (
    select
        symbol,
        histories.last_price_date,
        case
            when histories.prices is null
                then 'no usable price' || coalesce(' (' || rejections.usual_rejection || ')', '')
            when rejections.early_rows > histories.prices
                then
                    'prices on Sundays and none on Fridays: its bars look a day early. '
                    || 'Date each by the day on which it ends'
            when histories.prices >= 4 and histories.is_mostly_late
                then
                    'daily FX closes like Yahoo''s, which run a day late and leak the answer. '
                    || 'Use mmarp fetch, or a fixing such as the ECB''s with its close_time in assets.csv'
            when histories.prices < 4 or histories.returns > 0 then null
            when histories.usual_doubt = 'spans more than a day'
                then 'no prices on two trading days in a row, as in monthly or weekly bars. Export daily ones'
            when histories.usual_doubt = 'no adjusted close'
                then 'no adjusted closes. Add them, or set use_adjusted_close to false'
            else 'no return that can be believed (' || histories.usual_doubt || ')'
        end as fault,
        case
            when fault is not null then 'unusable'
            when histories.next_date + 30 <= latest.price_date then 'delisted'
            when
                histories.next_date < latest.price_date or histories.next_close_at <= latest.close_at
                or histories.has_stopped
                then 'stale'
            else 'ok'
        end as status
    from assets
    left join histories using (symbol)
    left join rejections using (symbol)
    cross join latest
),

problems as (
    select symbol || ' has ' || fault || '.' as problem
    from statuses
    where not exists (from statuses where fault is null)
)

select
    assets.*,
    statuses.last_price_date,
    statuses.status,
    statuses.fault
from assets
inner join statuses using (symbol)
where (select count(problem) from ({{ stop_on('problems', 'No asset has usable prices:') }})) = 0
order by symbol
