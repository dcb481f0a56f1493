-- One row per asset-day and calibrated method, with the terms that turn its signal into a return. The
-- paper's one fit on the training split is made here.
with walk_forward as (
    select * from {{ ref('int_calibrated_signals') }}
),

asset_days as (
    select * from {{ ref('asset_days') }}
),

equilibria as (
    select * from {{ ref('equilibria') }}
),

experiments as (
    select * from {{ ref('experiment_settings') }}
),

fixed_days as (
    select
        asset_days.*,
        if(equilibria.status in ('no_texts', 'not_scored'), equilibria.status, null) as fault,
        if(fault is null, equilibria.equilibrium_return, null) as equilibrium_return
    from asset_days
    inner join equilibria using (experiment, symbol, trading_date)
    inner join experiments using (experiment)
    where experiments.calibration = 'fixed_split'
),

fixed_fits as (
    select
        experiment,
        asset_class,
        count(*) as fitted_rows,
        max(outcome_at) as fitted_through_at,
        if(
            var_pop(equilibrium_return) > 1e-12, regr_slope(actual_return, equilibrium_return), 0
        ) as weight,
        avg(actual_return) - weight * avg(equilibrium_return) as intercept
    from fixed_days
    where split = 'train' and actual_return is not null and fault is null
    group by experiment, asset_class
    having count(*) > 2
)

select
    experiment,
    'mmarp' as method,
    fixed_days.symbol,
    fixed_days.trading_date,
    'fixed_split' as calibration,
    coalesce(fixed_fits.fitted_rows, 0) as fitted_rows,
    fixed_fits.fitted_through_at,
    fixed_fits.intercept,
    fixed_days.equilibrium_return as signal,
    fixed_fits.weight,
    fixed_fits.intercept + fixed_fits.weight * fixed_days.equilibrium_return as calibrated_return,
    coalesce(fixed_days.fault, if(calibrated_return is null, 'no_training_data', 'ok')) as status
from fixed_days
left join fixed_fits using (experiment, asset_class)

union all by name

select
    experiment,
    method,
    symbol,
    trading_date,
    'walk_forward' as calibration,
    fitted_rows,
    fitted_through_at,
    0 as intercept,
    signal,
    weight,
    calibrated_return,
    status,
    shrinkage,
    volatility,
    lean,
    novelty
from walk_forward
