with forecasts as (
    select * from {{ ref('int_point_forecasts') }}
),

errors as (
    select
        experiment,
        asset_class,
        outcome_at,
        abs(actual_return - forecast_return) / volatility as scaled_error
    from forecasts
    where method = 'mmarp' and scaled_error is not null
)

select distinct
    experiment,
    asset_class,
    outcome_at,
    quantile_cont(scaled_error, 0.8) over so_far as error_80,
    quantile_cont(scaled_error, 0.95) over so_far as error_95
from errors
window so_far as (partition by experiment, asset_class order by outcome_at)
qualify count(*) over so_far >= 40
