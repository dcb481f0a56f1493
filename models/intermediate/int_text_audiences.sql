-- Says who reads each text, and from which instant. General news has the audience ''.
with texts as not materialized (
    select * from {{ ref('stg_texts') }}
    where problem is null
),

names as (
    select * from {{ ref('stg_asset_names') }}
),

zones as (
    select distinct
        unnest([symbol, '']) as audience,
        timezone
    from {{ ref('int_trading_days') }}
),

untagged as (
    select
        text_id,
        cashtags,
        {{ without_accents('text') }} as plain_text,
        regexp_replace(lower(plain_text), '[^\pL\pM\pN]+', '', 'g') as letters
    from texts
    where symbol is null
),

-- Matching a pattern is slow, so a name's first word and its letters must be there first.
candidates as materialized (
    select
        words.text_id,
        words.plain_text,
        names.*
    from (
        select
            *,
            unnest(list_distinct(regexp_extract_all(lower(plain_text), '[a-z0-9]+'))) as word
        from untagged
    ) as words
    inner join (select *, unnest(list_distinct([first_word, letters])) as word from names) as names
        on words.word = names.word and contains(words.letters, names.letters)

    union all

    select
        untagged.text_id,
        untagged.plain_text,
        names.*,
        null as word
    from untagged
    inner join names on names.first_word is null and contains(untagged.letters, names.letters)
),

mentions as (
    select
        text_id,
        symbol,
        is_company
    from candidates
    where regexp_matches(plain_text, pattern)

    union

    select
        text_id,
        upper(cashtag) as symbol,
        cashtag = upper(cashtag) or upper(cashtag) in (select audience from zones) as is_company
    from (
        select
            text_id,
            unnest(regexp_extract_all(plain_text, '\B\$([A-Za-z](?:[.-]?[A-Za-z0-9])*)', 1)) as cashtag
        from untagged
        where cashtags > 0
    )
),

-- News that names a company is that company's alone. News of oil or the euro concerns everyone.
audiences as (
    select
        text_id,
        coalesce(symbol, '') as audience,
        if(symbol is null, 3, 1)::tinyint as tier
    from texts
    anti join (from mentions where is_company) using (text_id)

    union all

    select distinct text_id, symbol as audience, 2::tinyint as tier from mentions
)

select
    audiences.*,
    zones.timezone,
    {{ known_at('zones.timezone') }} as known_at,
    texts.copy_key,
    texts.tokens,
    texts.cashtags,
    md5_number_lower(texts.text) as text_hash,
    if(
        exists (from {{ ref('stg_experiments') }} where drops_quoted_moves),
        regexp_matches(texts.text, {{ percentage_pattern() }}), false
    ) as is_unwanted_quote
from audiences
inner join zones using (audience)
inner join texts using (text_id)
