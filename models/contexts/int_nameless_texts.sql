-- One row per text that is tagged with a stock but holds neither its ticker nor the first word of its name.
-- Such a text counts for less, and may be about another firm.
with names as (
    select
        symbol,
        list_distinct(list(names.first_word) || list(names.letters)) as words,
        -- Chinese and Japanese have no spaces to find a word by.
        coalesce(list(names.last_word) filter (names.first_word is null), []) as parts
    from {{ ref('stg_assets') }} as assets
    left join {{ ref('stg_asset_names') }} as names using (symbol)
    where assets.asset_class = 'stock'
    group by symbol
),

without_ticker as (
    select
        text_id,
        symbol,
        text
    from {{ ref('stg_texts') }}
    where
        problem is null
        and not contains(upper(text), '$' || symbol)
        and not list_contains(regexp_extract_all(text, '\w+'), regexp_extract(symbol, '\w+'))
),

lowered as (
    select
        text_id,
        symbol,
        lower({{ without_accents('text') }}) as plain_text
    from without_ticker
)

select lowered.text_id
from lowered
inner join names using (symbol)
where
    not list_has_any(regexp_extract_all(lowered.plain_text, '[a-z0-9]+'), names.words)
    and list_filter(names.parts, lambda part: contains(lowered.plain_text, part)) = []
