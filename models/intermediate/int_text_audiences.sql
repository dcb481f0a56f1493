with texts as not materialized (
    select * from {{ ref('stg_texts') }}
    where problem is null
),

assets as (
    select * from {{ ref('stg_assets') }}
),

-- A name of a letter or two, such as a bare ticker, would match ordinary words.
phrases as (
    select distinct
        symbol,
        {{ words('phrase') }} as phrase,
        split_part({{ words('phrase') }}, ' ', 1) as first_word
    from (select symbol, unnest([short_name] || keywords) as phrase from assets)
    where length(phrase) > 2
),

general_words as (
    select
        text_id,
        unnest(string_split(plain_text, ' ')) as word,
        ' ' || plain_text || ' ' as padded_text
    from (select text_id, {{ words('text') }} as plain_text from texts where symbol is null)
),

audiences as (
    select
        text_id,
        coalesce(symbol, '') as audience,
        if(symbol is null, 3, 1)::tinyint as tier
    from texts

    union all

    select distinct
        general_words.text_id,
        phrases.symbol as audience,
        2::tinyint as tier
    from general_words
    inner join phrases on general_words.word = phrases.first_word
    where contains(general_words.padded_text, ' ' || phrases.phrase || ' ')
),

-- All that ranking needs, without the text itself.
traits as (
    select
        text_id,
        published_at,
        coalesce(published_at::date, published_date) as text_date,
        copy_key,
        tokens,
        cashtags,
        md5_number_lower(text) as text_hash,
        if(
            exists (from {{ ref('stg_experiments') }} where drops_quoted_moves),
            regexp_matches(text, {{ percentage_pattern() }}), false
        ) as is_unwanted_quote
    from texts
)

select *
from audiences
inner join traits using (text_id)
