-- One row per asset-day, with the parts of the sample that it is in. Days that share them all are one cell.
with documents as (
    select experiment, symbol, trading_date, coalesce(nullif(source, ''), kind) as source
    from {{ ref('context_documents') }}
),

main_sources as (
    select experiment, source from documents
    group by experiment, source
    qualify row_number() over (partition by experiment order by count(*) desc, source) <= 20
),

stories as (
    select
        experiment,
        symbol,
        trading_date,
        count(*) as stories,
        list_sort(list(distinct coalesce(main_sources.source, 'other sources'))) as sources
    from documents
    left join main_sources using (experiment, source)
    group by all
)

select
    experiment,
    symbol,
    trading_date,
    {{ news_level('coalesce(stories.stories, 0)') }} as stories_part,
    ['under 1M', '1M to 10M', '10M to 100M', '100M to 1B', 'over 1B'][
        {{ clamp('floor(log10(asset_days.dollar_volume + 1))::integer - 7', 2) }} + 3
    ] as liquidity_part,
    if(asset_days.is_in_universe, 'inside', 'outside') as universe_part,
    assets.asset_group as group_part,
    stories.sources,
    hash(concat_ws(chr(10), stories_part, liquidity_part, universe_part, group_part, stories.sources))
        as cell
from {{ ref('asset_days') }} as asset_days
inner join {{ ref('stg_assets') }} as assets using (symbol)
left join stories using (experiment, symbol, trading_date)
