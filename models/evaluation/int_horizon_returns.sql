-- One row per asset-day and horizon, with the outcome that every method is measured against.
with days as (  -- noqa: ST03
    select experiment, symbol, trading_date, timing, asset_class, split, actual_return, cell
    from {{ ref('asset_days') }}
    inner join {{ ref('int_day_cuts') }} using (experiment, symbol, trading_date)
),

by_horizon as (
    select
        experiment,
        symbol,
        trading_date,
        timing,
        asset_class,
        split,
        cell,
        unnest({{ horizons() }}) as horizon_days,
        unnest({{ day_columns(horizons()) }}) as actual_return
    from ({{ with_returns('days', horizons()) }})
)

select * from by_horizon
where actual_return is not null
