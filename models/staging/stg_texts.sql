with texts as (
    select * from {{ ref('raw_texts') }}
),

listed_assets as (
    select * from {{ ref('raw_assets') }}
),

assets as (
    select * from {{ ref('stg_assets') }}
),

cleaned as (
    select
        * exclude (text),
        {{ clean_text('text') }} as whole_text,
        len(regexp_extract_all(text, '\$[A-Za-z]')) as cashtags
    from texts
    where
        symbol is null
        or symbol in (select symbol from assets)
        or symbol not in (select symbol from listed_assets)
),

shortened as (
    select
        * exclude (whole_text),
        if(length(whole_text) > 300, left(whole_text, 299) || '…', whole_text) as text
    from cleaned
)

select
    kind,
    symbol,
    published_at,
    published_date,
    text,
    source_file,
    source_line,
    cashtags::integer as cashtags,
    row_number() over () as text_id,
    {{ estimated_tokens('text') }} as tokens,
    -- Retweets are cut short, so a tweet is known by how it begins.
    md5_number_lower(rtrim(lower(if(kind = 'tweet', left(text, 90), text)), ' .!…:-')) as copy_key,
    case
        when problem is not null then problem
        when symbol not in (select symbol from listed_assets) then 'symbol not in assets.csv'
        when kind = 'tweet' and cashtags > 4 then 'cashtag spam'
        when not regexp_matches(text, '(?:^|[^$\pL\pN])[\pL\pN]') then 'no words after cleaning'
    end as problem
from shortened
