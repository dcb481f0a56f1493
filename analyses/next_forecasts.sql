-- The newest forecast of each asset in percent, with its 80% interval, the most hopeful first.
select
    experiment,
    symbol,
    trading_date,
    timing,
    round(100 * forecast_return, 2) as forecast_percent,
    round(100 * low_80, 2) as low_80_percent,
    round(100 * high_80, 2) as high_80_percent,
    round(rise_probability, 2) as rise_probability,
    status
from {{ ref('latest_forecasts') }}
order by experiment asc, forecast_return desc
