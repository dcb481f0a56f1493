with texts as not materialized (
    select * from {{ ref('stg_texts') }}
    where problem is null
),

assets as (
    select * from {{ ref('stg_assets') }}
),

-- A short ticker that stands in for a name, such as ON, would match ordinary words.
phrases as (
    select distinct
        symbol,
        {{ words('phrase') }} as phrase,
        split_part({{ words('phrase') }}, ' ', 1) as first_word
    from (
        select
            symbol,
            unnest(if(name = symbol and length(name) < 3, keywords, [short_name] || keywords)) as phrase
        from assets
    )
    where length(phrase) > 1
),

general_words as (
    select
        text_id,
        unnest(string_split(plain_text, ' ')) as word,
        ' ' || plain_text || ' ' as padded_text
    from (select text_id, {{ words('text') }} as plain_text from texts where symbol is null)
),

mentions as (
    select
        general_words.text_id,
        phrases.symbol
    from general_words
    inner join phrases on general_words.word = phrases.first_word
    where contains(general_words.padded_text, ' ' || phrases.phrase || ' ')

    union

    select * from (
        select
            text_id,
            unnest(regexp_extract_all(upper(text), '\$([A-Z](?:[.-]?[A-Z0-9])*)', 1)) as cashtag
        from texts
        where symbol is null and cashtags > 0
    )
    where cashtag in (select symbol from assets)
),

audiences as (
    select
        text_id,
        coalesce(symbol, '') as audience,
        if(symbol is null, 3, 1)::tinyint as tier
    from texts

    union all

    select text_id, symbol as audience, 2::tinyint as tier from mentions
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
