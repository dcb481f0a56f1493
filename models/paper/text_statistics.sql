-- One row per kind of text and audience, to compare the feed with the paper's.
with texts as (
    select * from {{ ref('stg_texts') }}
),

days as (
    select
        kind,
        symbol,
        coalesce(published_at::date, published_date) as text_date,
        count(*) as texts,
        count(*) filter (problem is null) as usable_texts
    from texts
    where text_date is not null and problem is distinct from 'symbol not in assets.csv'
    group by all
)

select
    kind,
    coalesce(symbol, '(general)') as audience,
    min(text_date) as first_date,
    max(text_date) as last_date,
    sum(days.texts)::bigint as texts,
    sum(days.usable_texts)::bigint as usable_texts,
    sum(days.texts) / (last_date - first_date + 1) as mean_texts_per_day,
    max(days.texts) as most_texts_per_day
from days
group by kind, symbol
order by all
