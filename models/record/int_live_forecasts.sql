-- One row per forecast and settings, as it stood in the record when its return began. No rebuilt one
-- enters.
select
    experiment,
    method,
    symbol,
    trading_date,
    coalesce(issued.settings_id, 'unknown') as settings_id,
    -- Older rows of the record lack these two.
    coalesce(issued.asset_class, assets.asset_class, 'unknown') as asset_class,
    coalesce(issued.is_in_universe, asset_days.is_in_universe, true) as is_in_universe,
    issued.timing,
    issued.cutoff_at,
    issued.outcome_at,
    issued.is_tradable,
    issued.status,
    issued.forecast_return,
    issued.actual_return
from {{ ref('issued_forecasts') }} as issued
left join {{ ref('stg_assets') }} as assets using (symbol)
left join {{ ref('asset_days') }} as asset_days using (experiment, symbol, trading_date)
where issued.is_issued_before_outcome
qualify
    issued.revision = max(issued.revision) over (
        partition by experiment, method, symbol, trading_date, issued.settings_id
    )
