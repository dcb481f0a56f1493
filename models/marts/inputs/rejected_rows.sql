with prices as (
    select * from {{ ref('int_prices') }}
),

texts as (
    select * from {{ ref('stg_texts') }}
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

days as (
    select * from {{ ref('int_trading_days') }}
),

-- The row without a symbol is for general news.
spans as (
    select
        coalesce(symbol, '') as audience,
        min(close_at) - interval 5 minute as first_at,
        max(close_at) as last_at
    from days
    group by rollup(symbol)
),

judged_texts as (
    select
        texts.kind,
        texts.symbol,
        texts.source_file,
        texts.source_line,
        coalesce(texts.published_at, texts.published_date + 1) as known_at,
        case
            when texts.problem is not null then texts.problem
            when known_at < spans.first_at then 'before the first price'
            when known_at >= spans.last_at then 'after the next trading day'
        end as problem
    from texts
    left join spans on coalesce(texts.symbol, '') = spans.audience
),

judged as (
    {% for kind, rows in [
        ("'price'", 'prices'), ("'price_fix'", 'fixes'), ("'scenario'", 'scenarios'), ('kind', 'judged_texts')
    ] %}
        select {{ kind }} as kind, source_file, source_line, symbol, problem from {{ rows }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select distinct * rename (problem as reason)
from judged
where problem is not null
order by source_file, source_line, symbol
