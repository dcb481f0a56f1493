with asset_days as (
    select * from {{ ref('asset_days') }}
),

documents as (
    select * from {{ ref('context_documents') }}
),

answers as (
    select * from {{ ref('direct_answers') }}
),

deep as (
    select * from {{ ref('int_deep_forecasts') }}
),

quotes as (
    select
        experiment,
        symbol,
        trading_date,
        arg_max(move, (known_at, line_number)) as move
    from (
        select
            *,
            -- In a text with cashtags, only what follows the asset's own is about it.
            regexp_replace(coalesce(string_split(upper(text), '$' || symbol)[2], text), '\$[A-Z].*', '')
                as own_part,
            {{ parse_percentage('own_part', needs_direction=true) }} as move
        from documents
        where relevance != 'general' and {{ is_baseline("'quoted_move'") }}
    )
    where abs(move) <= {{ largest_return() }}
    group by all
),

simple as (
    select
        experiment,
        symbol,
        trading_date,
        unnest(['zero', 'running_mean', 'last_return', 'quoted_move']) as method,
        unnest([0, asset_days.mean_return, asset_days.past_returns[-1], quotes.move]) as value,
        unnest(['ok', 'warming_up', 'warming_up', 'no_quote']) as status_if_missing
    from asset_days
    left join quotes using (experiment, symbol, trading_date)
),

-- The question asks for a percentage, so a bare number that opens the answer is one.
direct as (
    select
        experiment,
        symbol,
        trading_date,
        method,
        coalesce(
            {{ parse_percentage('answer') }},
            try_cast(regexp_extract(answer, '^\s*([-+]?\d*\.?\d+)\.?\s*(\n|$)', 1) as double) / 100
        ) as value,
        'unparsable' as status_if_missing
    from answers
)

select
    experiment,
    method,
    symbol,
    trading_date,
    value as baseline_return,
    if(value is null, status_if_missing, 'ok') as status,
    true as is_out_of_sample
from (
    select * from simple where method = 'zero' or {{ is_baseline('method') }}
    union all by name
    select * from direct
)

union all by name

select
    experiment,
    deep.method,
    symbol,
    trading_date,
    deep.forecast_return as baseline_return,
    deep.status,
    asset_days.split = 'test' and {{ are_splits_fixed() }} as is_out_of_sample
from deep
inner join asset_days using (experiment, symbol, trading_date)
