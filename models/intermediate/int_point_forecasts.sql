with asset_days as (
    select * from {{ ref('asset_days') }}
),

calibrations as (
    select * from {{ ref('calibrations') }}
),

baselines as (
    select * from {{ ref('baselines') }}
),

methods as (
    select
        experiment,
        calibrations.method,
        symbol,
        trading_date,
        calibrations.calibrated_return as value,
        calibrations.status,
        calibrations.calibration = 'walk_forward' or (
            {{ are_splits_fixed() }}
            and coalesce(asset_days.cutoff_at > calibrations.fitted_through_at, false)
        ) as is_out_of_sample
    from calibrations
    inner join asset_days using (experiment, symbol, trading_date)

    union all by name

    select * rename (baseline_return as value) from baselines
)

select
    asset_days.* exclude (past_returns, mean_return),
    methods.method,
    asset_days.can_enter and methods.is_out_of_sample as is_tradable,
    coalesce({{ clamp('methods.value', largest_return()) }}, 0) as forecast_return,
    case
        when methods.status = 'ok' and asset_days.cutoff_at > {{ build_started_at() }} then 'window_open'
        when abs(methods.value) > {{ largest_return() }} then 'bounded'
        else methods.status
    end as status
from methods
inner join asset_days using (experiment, symbol, trading_date)
