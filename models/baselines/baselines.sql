-- One row per asset-day and rival whose forecast needs no calibration.
with asset_days as (
    select * from {{ ref('asset_days') }}
),

documents as (
    select * from {{ ref('context_documents') }}
),

answers as (
    select * from {{ ref('direct_answers') }}
),

names as (
    select
        symbol,
        concat_ws('|', '\b' || regexp_escape(symbol) || '\b', string_agg(names.pattern, '|')) as pattern
    from {{ ref('stg_assets') }}
    left join {{ ref('stg_asset_names') }} as names using (symbol)
    group by symbol
),

with_percentages as materialized (
    select * from documents
    where
        relevance != 'general' and {{ is_baseline("'quoted_move'") }}
        and regexp_matches(text, {{ percentage_pattern(needs_direction=true) }})
),

-- Only what follows the asset or its price is its move: "sales rose 20%" is none.
quotes as (
    select
        experiment,
        symbol,
        trading_date,
        arg_max(move, (known_at, line_number)) as move
    from (
        select
            *,
            regexp_replace(text, '(?i)\$' || regexp_escape(symbol) || '\b', 'shares', 'g') as plain_text,
            regexp_extract(
                -- What follows another cashtag is that asset's move.
                regexp_replace(plain_text, '\$[A-Za-z][^$]*?(shares|$)', '\1', 'g'),
                '(?:^|' || names.pattern || '|(?i:\b(?:shares|stock|prices?|futures)))'
                || '(?:[^\pL%]|(?i:is|are|was|were|now|just|closed?s?|trading|opens?|ends?)\b)*?('
                || {{ percentage_pattern(needs_direction=true) }} || ')',
                1
            ) as quote,
            {{ parse_percentage('quote', needs_direction=true) }} as move
        from with_percentages
        inner join names using (symbol)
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

{% if deep_baselines() %}
    union all by name

    select
        experiment,
        deep.method,
        symbol,
        trading_date,
        deep.forecast_return as baseline_return,
        deep.status,
        asset_days.split = 'test' and {{ are_splits_fixed() }} as is_out_of_sample
    from {{ ref('int_deep_forecasts') }} as deep
    inner join asset_days using (experiment, symbol, trading_date)
{% endif %}
