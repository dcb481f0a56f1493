-- One row per text and tagged symbol, cleaned for a prompt, with the key that its copies share.
with texts as (
    select * from {{ ref('raw_texts') }}
),

listed_assets as (
    select * from {{ ref('raw_assets') }}
),

-- Tags may come as a list or as a row each.
roundups as (
    select
        text,
        published_at,
        published_date
    from texts
    where kind = 'news'
    group by all
    having count(distinct symbol) > 2
),

cleaned as (
    select
        texts.* exclude (text, summary, read_as),
        roundups.text is not null as is_roundup,
        {{ without_outlet(clean_text('texts.text')) }} as lead,
        {{ clean_text('summary') }} as summary_text,
        len(regexp_extract_all(texts.text, '\$[A-Za-z]')) as cashtags
    from texts
    left join roundups
        on
            texts.text = roundups.text
            and texts.published_at is not distinct from roundups.published_at
            and texts.published_date is not distinct from roundups.published_date
    where not {{ is_left_out('symbol', 'listed_assets') }}
),

joined as (
    select
        *,
        case
            when coalesce(contains(lead, summary_text) or {{ is_placeholder('summary_text') }}, true)
                then lead
            -- A summary may repeat the headline, and add no more than its outlet.
            when starts_with(summary_text, lead) and length(summary_text) > length(lead) + 30
                then summary_text
            when
                starts_with(summary_text, split_part(lead, ' - ', 1))
                and length(summary_text) <= length(lead) + 30
                then lead
            else lead || if(regexp_matches(lead, '[.!?:…。]$'), ' ', '. ') || summary_text
        end as whole_text,
        if(length(whole_text) > 300, left(whole_text, 299) || '…', whole_text) as text
    from cleaned
)

select
    kind,
    symbol,
    published_at,
    is_end_of_day,
    published_date,
    text,
    is_roundup,
    -- A tweet's source is the program that sent it.
    if(kind = 'news', left({{ one_line('source') }}, 100), null) as source,
    signals,
    source_file,
    source_line,
    cashtags::integer as cashtags,
    row_number() over () as text_id,
    {{ estimated_tokens('text') }} as tokens,
    -- Retweets are cut short, so a tweet is known by how it begins. News is known by its headline,
    -- unless that is as short as "Market update".
    md5_number_lower(rtrim(
        lower(case
            when kind = 'tweet' then left(text, 90)
            when length(lead) < 20 then text
            else {{ without_byline('left(lead, 300)') }}
        end),
        ' .!…:-'
    )) as copy_key,
    case
        when problem is not null then problem
        when symbol not in (select symbol from listed_assets) then 'symbol not in assets.csv'
        when kind = 'tweet' and cashtags > 4 then 'cashtag spam'
        when {{ is_placeholder('lead') }} then 'placeholder of a removed text'
        when not regexp_matches(text, '(?:^|[^$\pL\pN])[\pL\pN]') then 'no words after cleaning'
    end as problem
from joined
