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

judged as (
    {% for kind, rows in [
        ("'price'", 'prices'), ("'price_fix'", 'fixes'), ("'scenario'", 'scenarios'), ('kind', 'texts')
    ] %}
        select {{ kind }} as kind, source_file, source_line, symbol, problem from {{ rows }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select distinct * rename (problem as reason)
from judged
where problem is not null
order by source_file, source_line, symbol
