-- One row per text, audience and market zone, to say who reads it and from which instant. General news has
-- the audience ''.
with texts as not materialized (
    select * from {{ ref('stg_texts') }}
    where problem is null
),

mentions as (
    select * from {{ ref('int_text_mentions') }}
),

zones as (
    select distinct
        unnest([symbol, '']) as audience,
        timezone
    from {{ ref('int_trading_days') }}
),

company_news as (
    select distinct text_id from mentions
    where is_company
),

-- News that names a company is that company's alone. News of oil or the euro concerns everyone.
audiences as (
    select
        text_id,
        coalesce(symbol, '') as audience,
        if(symbol is null, 3, 1)::tinyint as tier
    from texts
    where symbol is not null or text_id not in (from company_news)

    union all

    select distinct text_id, symbol as audience, 2::tinyint as tier
    from mentions
    semi join (from texts where symbol is null) using (text_id)
)

select
    audiences.*,
    zones.timezone,
    {{ known_at('zones.timezone') }} as known_at,
    nameless.text_id is not null as is_nameless,
    is_nameless and (texts.is_roundup or company_news.text_id is not null) as is_about_others,
    texts.copy_key,
    texts.tokens,
    texts.cashtags,
    md5_number_lower(texts.text) as text_hash,
    if(
        exists (from {{ ref('experiment_settings') }} where drops_quoted_moves),
        regexp_matches(texts.text, {{ percentage_pattern() }}), false
    ) as is_unwanted_quote
from audiences
inner join zones using (audience)
inner join texts using (text_id)
left join {{ ref('int_nameless_texts') }} as nameless using (text_id)
left join company_news using (text_id)
