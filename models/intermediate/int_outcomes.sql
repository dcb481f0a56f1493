with forecasts as (
    select * from {{ ref('forecasts') }}
)

select
    experiment,
    method,
    asset_class,
    split,
    symbol,
    trading_date,
    timing,
    status,
    is_before_training_cutoff,
    forecast_return,
    actual_return
from forecasts
where actual_return is not null
