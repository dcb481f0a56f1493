{{ config(materialized='view') }}

select
    experiment,
    method,
    points.asset_class,
    points.split,
    points.symbol,
    points.trading_date,
    points.timing,
    points.status,
    points.trading_date <= models.training_cutoff as is_before_training_cutoff,
    points.signal,
    points.forecast_return,
    points.actual_return
from {{ ref('int_point_forecasts') }} as points
left join {{ ref('method_models') }} as models using (experiment, method)
where points.actual_return is not null
