-- One row per text and asset that it names, where its tag does not already say whose it is.
with texts as not materialized (
    select * from {{ ref('stg_texts') }}
    where problem is null
),

names as (
    select * from {{ ref('stg_asset_names') }}
),

searched as (
    select
        text_id,
        -- "(NASDAQ: AAPL)" is a cashtag, and no news of Nasdaq.
        regexp_replace({{ without_accents('text') }}, '\((?i:nasdaq|nyse|amex|otc)\w*: ?', '($', 'g')
            as plain_text,
        lower(plain_text) as lower_text
    from texts
    where symbol is null or text_id in (from {{ ref('int_nameless_texts') }})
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
        from searched
    ) as words
    inner join (select *, unnest(list_distinct([first_word, letters])) as word from names) as names
        on words.word = names.word and contains(words.lower_text, names.last_word)

    union all

    select
        searched.text_id,
        searched.plain_text,
        names.*,
        null as word
    from searched
    inner join names on names.first_word is null and contains(searched.lower_text, names.last_word)
)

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
    from searched
)
where
    tag similar to '\$[A-Z.-]+'
    or starts_with(tag, '$') and symbol in (select symbol from {{ ref('stg_assets') }})
    or not is_in_capitals and symbol in (select symbol from names where is_company)
