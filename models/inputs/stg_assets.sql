-- One row per selected asset, with its class, currency and cost in the words that later models use.
with assets as (
    select * from {{ ref('raw_assets') }}
),

wanted as (
    select upper(unnest({{ list_var('symbols') }})) as symbol
),

problems as (
    select
        wanted.symbol || ' is not in assets.csv'
        || if(wanted.symbol similar to '\d+', '. Put quotes around one that starts with 0', '') as problem
    from wanted
    anti join assets on wanted.symbol = assets.symbol
    where exists (from assets)
)

select
    symbol,
    name,
    {{ asset_class('asset_class') }} as asset_class,
    calendar,
    timezone,
    close_time,
    -- Only a US stock's unit goes without saying.
    case
        when currency is not null then currency
        when {{ asset_class('asset_class') }} != 'stock' then null
        when calendar in ('XNYS', 'XNAS', 'XASE', 'ARCX', 'BATS', 'NYSE', 'NASDAQ') then 'USD'
        when calendar is null and timezone = 'America/New_York' then 'USD'
    end as currency,
    asset_group,
    listing_date,
    delisting_date,
    coalesce(cost_bps, {{ number_var('cost_bps') }}) as cost_bps
from assets
where
    not {{ is_left_out('symbol', ref('raw_assets')) }}
    and (select count(problem) from ({{ stop_on('problems', 'The var symbols is wrong:') }})) = 0
