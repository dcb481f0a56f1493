with assets as (
    select * from {{ ref('raw_assets') }}
),

wanted as (
    select upper(unnest({{ list_var('symbols') }})) as symbol
),

problems as (
    select wanted.symbol || ' is not in assets.csv' as problem
    from wanted
    anti join assets on wanted.symbol = assets.symbol
    where exists (from assets)
)

select
    symbol,
    name,
    case
        when asset_class in ('stocks', 'equity', 'equities', 'share', 'shares') then 'stock'
        when asset_class in ('forex', 'currency', 'currencies', 'foreign exchange') then 'fx'
        when asset_class = 'commodities' then 'commodity'
        else asset_class
    end as asset_class,
    calendar,
    timezone,
    close_time,
    -- Headlines say "Apple" and "gold", not "Apple Inc." and "Gold futures".
    regexp_replace(
        name, '(?i)(,? (inc|corp|corporation|co|ltd|plc|ag|sa|nv|futures)\.?)+$', ''
    ) as short_name,
    list_filter(
        list_transform(string_split(coalesce(keywords, ''), ';'), lambda k: trim(k)),
        lambda k: k != ''
    ) as keywords
from assets
where
    (symbol in (from wanted) or not exists (from wanted))
    and (select count(problem) from ({{ stop_on('problems', 'The var symbols is wrong:') }})) = 0
