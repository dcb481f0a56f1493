with asset_days as (
    select * from {{ ref('asset_days') }}
),

documents as (
    select * from {{ ref('context_documents') }}
),

experiments as (
    select * from {{ ref('stg_experiments') }}
),

-- In the asset's own texts, its name in lower case is still its name. A bare ticker may be a word.
names as (
    select
        symbol,
        '\$(?i:' || regexp_escape(symbol) || ')\b|\b' || regexp_escape(symbol) || '\b' as ticker,
        concat_ws('|', string_agg(names.pattern, '|' order by length(names.letters) desc), ticker) as strict,
        concat_ws('|', string_agg(
            if(names.is_ticker, names.pattern, names.any_case_pattern), '|'
            order by length(names.letters) desc
        ), '\b(?:' || nullif(array_to_string(flatten(list(names.telling_words)), '|'), '') || ')\b', ticker)
            as loose
    from {{ ref('stg_assets') }}
    left join {{ ref('stg_asset_names') }} as names using (symbol)
    group by symbol
),

listed as (
    select
        experiment,
        symbol,
        documents.trading_date,
        list(
            case
                when experiments.is_masked
                    then regexp_replace(
                        regexp_replace(
                            {{ without_accents('documents.text') }},
                            if(documents.relevance = 'own', names.loose, names.strict), 'XYZ', 'g'
                        ),
                        '\$[A-Za-z][A-Za-z.]*', 'ABC', 'g'
                    )
                else documents.text
            end
            order by documents.line_number
        ) as texts
    from documents
    inner join experiments using (experiment)
    inner join names using (symbol)
    group by all
)

select
    experiment,
    symbol,
    trading_date,
    coalesce(listed.texts, []) as texts
from asset_days
left join listed using (experiment, symbol, trading_date)
