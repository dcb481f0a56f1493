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
        -- "(NASDAQ: AAPL)" is a cashtag, and no news of Nasdaq.
        regexp_replace({{ without_accents('text') }}, '\((?i:nasdaq|nyse|amex|otc)\w*: ?', '($', 'g')
            as plain_text,
        lower(plain_text) as lower_text
    from texts
    where symbol is null
),

-- Matching a pattern is slow, so a name's first and last words must be there first.
candidates as materialized (
    select
        words.text_id,
        words.plain_text,
        names.*
    from (
        select
            *,
            unnest(list_distinct(regexp_extract_all(lower_text, '[a-z0-9]+'))) as word
        from untagged
    ) as words
    inner join (select *, unnest(list_distinct([first_word, letters])) as word from names) as names
        on words.word = names.word and contains(words.lower_text, names.last_word)

    union all

    select
        untagged.text_id,
        untagged.plain_text,
        names.*,
        null as word
    from untagged
    inner join names on names.first_word is null and contains(untagged.lower_text, names.last_word)
),

mentions as (
    select
        text_id,
        symbol,
        is_company
    from candidates
    where regexp_matches(plain_text, pattern)

    union

    -- Outside a headline in capitals, a ticker of four letters or more needs no $.
    select
        text_id,
        upper(ltrim(tag, '$')) as symbol,
        true as is_company
    from (
        select
            text_id,
            plain_text = upper(plain_text) as is_in_capitals,
            unnest(regexp_extract_all(plain_text, '\B\$[A-Za-z](?:[.-]?[A-Za-z0-9])*|\b[A-Z]{4,5}\b')) as tag
        from untagged
    )
    where
        tag similar to '\$[A-Z.-]+'
        or starts_with(tag, '$') and symbol in (select symbol from {{ ref('stg_assets') }})
        or not is_in_capitals and symbol in (select symbol from names where is_company)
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
