-- The ways in which a text may name each listed asset, for finding it and for masking it.
with assets as (
    select
        *,
        {{ asset_class('asset_class') }} = 'stock' as is_company,
        -- Headlines say "Coca-Cola" and "gold", not "The Coca-Cola Company" and "Gold futures".
        regexp_replace(
            name,
            '(?i)^the |^株式会社|株式会社$|(股份)?有限公司$|(\.com|,? (&|and|inc|incorporated|corp|corporation'
            || '|co|company|companies|cos|ltd|limited|p\.?l\.?c|l\.?p|llc|ag|se|s\.?a|n\.?v|s\.?p\.?a'
            || '|a/s|ab|asa|oyj|holdings?|group|futures|class [a-c]|common stock|adr|\(.*\))\.?)+$',
            '', 'g'
        ) as short_name
    from {{ ref('raw_assets') }}
),

phrases as (
    select
        symbol,
        is_company,
        -- A capital inside the first word, as in JPMorgan, makes it a name on its own.
        unnest([name, short_name, regexp_extract(short_name, '^([A-Z]+[a-z]*[A-Z][a-z]{3,}) ', 1)]) as phrase,
        case
            when name = symbol and (is_company or length(name) < 4) then 'capitals'
            when is_company then 'capitalised'
            else 'any case'
        end as spelling
    from assets
    where name != symbol or length(name) > 2

    union

    select
        symbol,
        is_company,
        unnest(string_split(keywords, ';')) as phrase,
        'any case' as spelling
    from assets
),

worded as (
    select distinct
        symbol,
        is_company,
        spelling,
        regexp_extract_all({{ without_accents('phrase') }}, '[\pL\pM\pN]+') as words,
        array_to_string(words, '\W*') as core,
        -- Chinese and Japanese have no spaces, and \b knows only ASCII.
        if(regexp_matches(core, '^\w'), '\$?\b', '') as opening,
        if(regexp_matches(core, '\w$'), '\b', '') as closing
    from phrases
    where length(core) > 1
)

select
    symbol,
    is_company,
    lower(array_to_string(words, '')) as letters,
    nullif(regexp_extract(lower(words[1]), '^[a-z0-9]+'), '') as first_word,
    opening || '(?i:' || core || ')' || closing as any_case_pattern,
    -- Target, Gap and Shell are also words, and so is the ticker ALL.
    case spelling
        when 'capitals' then opening || core || closing
        when 'capitalised'
            then opening || '[' || core[1] || upper(core[1]) || '](?i:' || core[2:] || ')' || closing
        else any_case_pattern
    end as pattern,
    spelling = 'capitals' as is_ticker
from worded
