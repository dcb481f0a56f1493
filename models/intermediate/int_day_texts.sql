with asset_days as (
    select * from {{ ref('asset_days') }}
),

documents as (
    select * from {{ ref('context_documents') }}
),

experiments as (
    select * from {{ ref('stg_experiments') }}
),

assets as (
    select * from {{ ref('stg_assets') }}
),

listed as (
    select
        experiment,
        symbol,
        trading_date,
        list(text order by line_number) as texts
    from documents
    group by all
),

-- Names match in any case; a bare ticker only in capitals, as it may also be a word.
names as (
    select
        symbol,
        '(?i:' || array_to_string(
            list_transform([name, short_name] || keywords, lambda n: regexp_escape(n)), '|'
        ) || '|\$' || regexp_escape(symbol) || ')|' || regexp_escape(symbol) as pattern
    from assets
)

select
    asset_days.experiment,
    asset_days.symbol,
    asset_days.trading_date,
    case
        when experiments.is_masked
            then list_transform(
                coalesce(listed.texts, []),
                lambda line: regexp_replace(
                    regexp_replace(
                        line, '(^|[^\pL\pN$])(?:' || names.pattern || ')(\b|\s|$)', '\1XYZ\2', 'g'
                    ),
                    '\$[A-Za-z][A-Za-z.]*', 'ABC', 'g'
                )
            )
        else coalesce(listed.texts, [])
    end as texts
from asset_days
inner join experiments on asset_days.experiment = experiments.experiment
inner join names on asset_days.symbol = names.symbol
left join listed
    on
        asset_days.experiment = listed.experiment
        and asset_days.symbol = listed.symbol
        and asset_days.trading_date = listed.trading_date
