-- One row per kind of problem and place: the list of what to mend in the dataset.
with rejected as (
    select * from {{ ref('rejected_rows') }}
),

days as (
    select * from {{ ref('int_trading_days') }}
    where days_ahead = 0
),

windows as (
    select * from {{ ref('int_windows') }}
),

contexts as (
    select * from {{ ref('contexts') }}
),

issued as (
    select * from {{ ref('issued_forecasts') }}
),

assets as (
    select * from {{ ref('assets') }}
),

set_aside as (
    select * from {{ ref('returns_set_aside') }}
),

cases as (
    select
        'rejected row: ' || reason as problem,
        source_file as place,
        'line ' || source_line as example
    from rejected

    union all

    select
        'return set aside: ' || reason as problem,
        symbol as place,
        concat(
            trading_date,
            case
                when days_spanned > {{ longest_gap() }}
                    then ', a gap of ' || days_spanned || ' days: it may be another company'
            end,
            '; if real, add to price_fixes.csv: ' || fix_if_real,
            '; if a split: ' || fix_if_split
        ) as example
    from set_aside

    union all

    select
        status || ' asset' as problem,
        symbol as place,
        coalesce(fault, 'last price on ' || last_price_date) as example
    from assets
    where status != 'ok'

    union all

    select
        'trading day without a price' as problem,
        symbol as place,
        trading_date::varchar as example
    from days
    qualify
        close is null
        and trading_date > min(trading_date) over (partition by symbol)

    union all

    select
        'asset without texts' as problem,
        symbol as place,
        'no text of its own, and none that names it or its keywords' as example
    from contexts
    group by symbol
    having max(documents) = 0

    union all

    select distinct
        'issued forecast differs from the rebuilt one' as problem,
        symbol as place,
        trading_date::varchar as example
    from issued
    where is_restated

    union all

    select
        'left out of ' || timing || ', which needs opens and a calendar' as problem,
        symbol as place,
        null as example
    from assets
    cross join (
        select distinct timing from {{ ref('experiment_settings') }}
        where timing in ('pre_open', 'reaction')
    ) as timings
    anti join windows using (timing, symbol)
)

select
    problem,
    place,
    count(*) as n,
    min(example) as example
from cases
group by all
order by all
