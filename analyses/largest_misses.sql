-- The 20 largest errors, with the texts that the model had read.
select
    experiment,
    symbol,
    trading_date,
    forecasts.timing,
    round(100 * forecasts.forecast_return, 2) as forecast_percent,
    round(100 * forecasts.actual_return, 2) as actual_percent,
    contexts.context_text
from {{ ref('forecasts') }} as forecasts
inner join {{ ref('contexts') }} as contexts using (experiment, symbol, trading_date)
where forecasts.method = 'mmarp' and forecasts.actual_return is not null
order by abs(forecasts.actual_return - forecasts.forecast_return) desc
limit 20
