with days as (  -- noqa: ST03
    select * from {{ ref('asset_days') }}
    semi join (from {{ ref('stories') }} where is_scored) using (experiment, symbol, trading_date)
)

{{ price_grid('days') }}
