-- One row per listed asset and way in which a text may name it, for finding it and for masking it.
with assets as (
    select
        *,
        {{ asset_class('asset_class') }} = 'stock' as is_company,
        -- Headlines say "Coca-Cola" and "gold", not "The Coca-Cola Company" and "Gold futures".
        regexp_replace(
            name,
            '(?i)^the |^株式会社|株式会社$|(股份)?有限公司$|(\.com|,? (&|and|inc|incorporated|corp|corporation'
            || '|co|company|companies|cos|ltd|limited|p\.?l\.?c|l\.?p|llc|ag|se|s\.?a|n\.?v|s\.?p\.?a'
            || '|a/s|ab|asa|oyj|holdings?|group|futures|adr|/\w+/|\(.*\)'
            || '|(- ?)?(class|cl) [a-c]\b.*'
            || '|(- )?(common|ordinary|american depositary) (stock|shares).*)\.?)+$',
            '', 'g'
        ) as short_name,
        -- And "Ford" for Ford Motor, or "JPMorgan", whose inner capital makes it a name on its own.
        regexp_extract(
            short_name,
            '^(?:([A-Z]+[a-z]*[A-Z][a-z]{3,}) .*|(\S+) (?i:motors?|platforms|technolog(?:y|ies)|systems'
            || '|brands|pharmaceuticals?|therapeutics|laboratories|communications|industries|international'
            || '|mobil))$',
            ['marked', 'plain']
        ) as first_name
    from {{ ref('raw_assets') }}
),

phrases as (
    select
        symbol,
        is_company,
        unnest([name, short_name, first_name.marked || first_name.plain]) as phrase,
        unnest([false, true, false]) as is_short_name,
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
        false as is_short_name,
        'any case' as spelling
    from assets
),

worded as (
    select distinct
        symbol,
        is_company,
        spelling,
        is_short_name,
        regexp_extract_all({{ without_accents("replace(phrase, ' and ', ' ')") }}, '[\pL\pM\pN]+') as words,
        array_to_string(words, '\W*(?:and )?') as core,
        -- Chinese and Japanese have no spaces, and \b knows only ASCII.
        if(regexp_matches(core, '^\w'), '\$?\b', '') as opening,
        if(regexp_matches(core, '\w$'), '\b', '') as closing
    from phrases
    where length(core) > 1
)

select
    symbol,
    -- These names are as often about the whole market, so a text that has one stays general news too.
    is_company and lower(array_to_string(words, ' ')) not in (
        'american', 'bancorp', 'block', 'china', 'dow', 'first', 'gap', 'general', 'global', 'nasdaq',
        'national', 'new york', 'news', 'q2', 'target', 'united', 'visa'
    ) as is_company,
    lower(array_to_string(words, '')) as letters,
    lower(words[-1]) as last_word,
    nullif(regexp_extract(lower(words[1]), '^[a-z0-9]+'), '') as first_word,
    opening || '(?i:' || core || ')' || closing as any_case_pattern,
    -- Target, Gap and Shell are also words, and so is the ticker ALL.
    case spelling
        when 'capitals' then opening || core || closing
        when 'capitalised'
            then opening || '[' || core[1] || upper(core[1]) || '](?i:' || core[2:] || ')' || closing
        else any_case_pattern
    end as pattern,
    -- In a text that is surely about the asset, any capitalised word of its name gives it away.
    list_filter(words, lambda word: is_short_name and regexp_matches(word, '^[A-Z][A-Za-z]{3,}$'))
        as telling_words,
    spelling = 'capitals' as is_ticker
from worded
