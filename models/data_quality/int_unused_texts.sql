-- One row per text and symbol that reached no context, with the reason. A copy of one that did counts as
-- used.
with texts as not materialized (
    select * from {{ ref('stg_texts') }}
),

audiences as (
    select * from {{ ref('int_text_audiences') }}
),

ranked as (
    select * from {{ ref('int_ranked_texts') }}
),

documents as (
    select distinct
        unnest([symbol, '']) as audience,
        source_file,
        source_line
    from {{ ref('context_documents') }}
),

in_windows as (
    select
        unnest(ranked.copy_ids) as text_id,
        audience != '' as is_own,
        documents.audience is not null as is_used
    from ranked
    inner join texts using (text_id)
    left join documents using (audience, source_file, source_line)
),

spans as (
    select
        coalesce(symbol, '') as audience,
        min(close_at) - {{ reaction_time() }} as first_at,
        max(close_at) as last_at
    from {{ ref('int_trading_days') }}
    where days_ahead < 2
    group by rollup (symbol)
),

built_spans as (
    select
        coalesce(symbol, '') as audience,
        if({{ date_var('start_date') }} is null, null, min(window_start_at)) as first_at,
        if({{ date_var('end_date') }} is null, null, max(cutoff_at)) as last_at
    from {{ ref('asset_days') }}
    group by rollup (symbol)
),

judged as (
    select
        audiences.text_id,
        case
            when bool_and(audiences.known_at < spans.first_at) then 'before the first price'
            when bool_and(audiences.known_at >= spans.last_at) then 'after the next trading day'
            when bool_or(audiences.is_about_others) then 'about other firms than its tag'
            when bool_or(audiences.is_unwanted_quote) then 'quotes a move, or in no window'
            when bool_and(audience = '') then 'general news that no asset read'
            else 'in no window of this build'
        end as reason,
        bool_and(coalesce(
            audiences.known_at < built_spans.first_at or audiences.known_at >= built_spans.last_at,
            built_spans.audience is null and {{ date_var('start_date') }} is not null
        )) as is_beyond_the_vars
    from audiences
    inner join spans using (audience)
    left join built_spans using (audience)
    group by audiences.text_id
)

select
    texts.kind,
    texts.symbol,
    texts.source_file,
    texts.source_line,
    coalesce(
        texts.problem,
        if(texts.text_id in (select text_id from in_windows where is_own), 'over the context budget', null),
        judged.reason,
        if(texts.symbol is null, 'about an asset that is not in this build', 'its asset has no prices')
    ) as problem
from texts
left join judged using (text_id)
anti join (from in_windows where is_used) using (text_id)
where not coalesce(judged.is_beyond_the_vars, false)
