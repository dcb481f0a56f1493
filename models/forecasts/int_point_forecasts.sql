-- One row per asset-day and method, with 0 and a status where it has no view, so that none skips hard days.
with asset_days as (
    select * from {{ ref('asset_days') }}
    inner join (
        select experiment, symbol, trading_date, documents from {{ ref('contexts') }}
    ) using (experiment, symbol, trading_date)
),

parts as (
    select * from {{ ref('int_calibrated_signals') }}
    where is_blended
),

weights as (
    select * from {{ ref('blend_weights') }}
),

combined as (
    select
        parts.experiment,
        'combined' as method,
        parts.symbol,
        parts.trading_date,
        sum(weights.weight * parts.scaled_forecast) as signal,
        sum(weights.weight * parts.calibrated_return) as value,
        if(value is null, 'warming_up', 'ok') as status
    from parts
    {{ known_by_cutoff('parts', 'weights', 'experiment, method, asset_class') }}
    group by 1, 2, 3, 4
),

made as (
    select
        experiment,
        calibrations.method,
        symbol,
        trading_date,
        calibrations.signal,
        calibrations.calibrated_return as value,
        calibrations.status,
        calibrations.calibration = 'walk_forward' or (
            {{ are_splits_fixed() }}
            and coalesce(asset_days.cutoff_at > calibrations.fitted_through_at, false)
        ) as is_out_of_sample
    from {{ ref('calibrations') }} as calibrations
    inner join asset_days using (experiment, symbol, trading_date)

    union all by name

    select * rename (baseline_return as value), baseline_return as signal from {{ ref('baselines') }}

    union all by name

    select * from combined
)

select
    asset_days.* exclude (
        past_returns, mean_return, reference_file, reference_line, timezone, window_start_at, dollar_volume
    ),
    method,
    made.signal,
    asset_days.can_enter and coalesce(made.is_out_of_sample, true) as is_tradable,
    coalesce({{ clamp('made.value', largest_return()) }}, 0) as forecast_return,
    case
        when made.status is null and methods.kind = 'signal' then 'no_signal'
        when made.status is null then if(asset_days.documents = 0, 'no_texts', 'not_scored')
        when made.status = 'ok' and asset_days.cutoff_at > {{ build_started_at() }} then 'window_open'
        when abs(made.value) > {{ largest_return() }} then 'bounded'
        else made.status
    end as status
from asset_days
inner join {{ ref('int_methods') }} as methods using (experiment)
left join made using (experiment, method, symbol, trading_date)
