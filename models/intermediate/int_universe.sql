-- Whether a book may hold the asset, judged from prices that were known by the cut-off.
with known as (
    select
        symbol,
        outcome_at,
        close,
        avg(close * volume) over (partition by symbol order by trading_date rows 19 preceding) as traded,
        -- Some vendors write 0 for a volume that they do not have.
        max(volume) over (partition by symbol order by trading_date) > 0 as has_volumes
    from {{ ref('int_trading_days') }}
    where close is not null
)

select
    windows.timing,
    windows.symbol,
    windows.trading_date,
    if(known.has_volumes, known.traded, null) as dollar_volume,
    coalesce(windows.trading_date > assets.listing_date, true)
    and coalesce(windows.trading_date <= assets.delisting_date, true)
    and (
        assets.asset_class != 'stock'
        or coalesce(known.close >= {{ number_var('min_price') }}, false)
        and coalesce(dollar_volume >= {{ number_var('min_dollar_volume') }}, true)
    ) as is_in_universe
from {{ ref('int_windows') }} as windows
asof left join known on windows.symbol = known.symbol and windows.cutoff_at > known.outcome_at
inner join {{ ref('stg_assets') }} as assets on windows.symbol = assets.symbol
