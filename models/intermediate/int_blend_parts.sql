{{ config(materialized='view') }}

-- The forecasts that `combined` blends, in volatilities, on days with a story or a signal.
select
    experiment,
    method,
    symbol,
    trading_date,
    asset_days.asset_class,
    asset_days.timing,
    asset_days.split,
    asset_days.cutoff_at,
    asset_days.outcome_at,
    asset_days.volatility,
    calibrations.calibrated_return / asset_days.volatility as scaled_forecast,
    -- Where the model read nothing, a fit would learn to do without it.
    if(equilibria.status = 'not_scored', null, asset_days.scaled_return) as scaled_return
from {{ ref('calibrations') }} as calibrations
inner join {{ ref('asset_days') }} as asset_days using (experiment, symbol, trading_date)
inner join {{ ref('equilibria') }} as equilibria using (experiment, symbol, trading_date)
inner join {{ ref('int_methods') }} as methods using (experiment, method)
where methods.is_blended and (method != 'mmarp' or equilibria.status != 'no_texts')
