-- One row per input row that was not used, with its file, line and reason, so that none vanishes.
with prices as (
    select * from {{ ref('int_prices') }}
),

texts as (
    select * from {{ ref('int_unused_texts') }}
),

fixes as (
    select
        fixes.* replace (
            case
                when fixes.problem is not null then fixes.problem
                when fixes.fix_date <= priced.first_date or fixes.fix_date > priced.last_date
                    then 'no move across this date'
            end as problem
        )
    from {{ ref('stg_price_fixes') }} as fixes
    left join (
        select symbol, min(price_date) as first_date, max(price_date) as last_date
        from prices
        where problem is null
        group by symbol
    ) as priced on fixes.symbol = priced.symbol
),

scenarios as (
    select * from {{ ref('int_scenario_days') }}
),

signals as (
    select
        signals.* replace (
            case
                when signals.problem is not null then signals.problem
                when windows.is_latest is null then 'in no window of this build'
                when not windows.is_latest then 'a later value is in its window'
                when not windows.is_used then 'another row has another value'
            end as problem
        )
    from {{ ref('stg_signals') }} as signals
    left join (
        select
            value_id,
            bool_or(is_latest) as is_latest,
            bool_or(is_latest and used.value is not null) as is_used
        from {{ ref('int_signal_windows') }}
        left join {{ ref('signal_values') }} as used using (experiment, method, symbol, trading_date)
        group by value_id
    ) as windows using (value_id)
    where
        coalesce(coalesce(published_at::date, published_date) >= {{ date_var('start_date') }}, true)
        and coalesce(coalesce(published_at::date, published_date) < {{ date_var('end_date') }}, true)
),

judged as (
    {% for kind, rows in [
        ("'price'", 'prices'), ("'price_fix'", 'fixes'), ("'scenario'", 'scenarios'), ('kind', 'texts'),
        ("'signal'", 'signals'),
    ] %}
        select {{ kind }} as kind, source_file, source_line, symbol, problem from {{ rows }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select distinct
    * rename (problem as reason),
    -- Every real feed has these, and nobody need mend them.
    problem in (
        'repeats another row', 'weekend', 'cashtag spam', 'no words after cleaning',
        'placeholder of a removed text', 'over the context budget', 'general news that no asset read',
        'about other firms than its tag', 'about an asset that is not in this build',
        'quotes a move, or in no window', 'in no window of this build', 'a later value is in its window',
        'before the first price'
    ) or problem = 'symbol not in assets.csv' and kind in ('news', 'tweet') as is_routine
from judged
where problem is not null
order by source_file, source_line, symbol
