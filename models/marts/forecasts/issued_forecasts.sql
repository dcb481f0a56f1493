with record as (
    select * from {{ ref('int_issued_record') }}
),

forecasts as (
    select * from {{ ref('forecasts') }}
)

select
    experiment,
    method,
    symbol,
    trading_date,
    row_number() over (
        partition by experiment, method, symbol, trading_date order by record.stored_at
    ) as revision,
    record.stored_at as issued_at,
    record.stored_at < record.outcome_at as is_issued_before_outcome,
    record.* exclude (experiment, method, symbol, trading_date, stored_at),
    forecasts.actual_return,
    forecasts.forecast_return as rebuilt_forecast_return,
    abs(forecasts.forecast_return - record.forecast_return) > 1e-9
    or forecasts.reference_price != record.reference_price as is_restated
from record
left join forecasts using (experiment, method, symbol, trading_date)
order by all
