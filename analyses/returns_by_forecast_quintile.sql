-- The mean return that followed each fifth of the forecasts. With skill, it rises down the rows.
with ranked as (
    select
        *,
        ntile(5) over (
            partition by experiment, asset_class order by forecast_return, trading_date, symbol
        ) as quintile
    from {{ ref('forecasts') }}
    where method = 'mmarp' and split != 'train' and status = 'ok' and actual_return is not null
)

select
    experiment,
    timing,
    asset_class,
    quintile,
    count(*) as n,
    round(100 * avg(forecast_return), 2) as forecast_percent,
    round(100 * avg(actual_return), 2) as actual_percent,
    round(100 * stddev_samp(actual_return) / sqrt(count(*)), 2) as standard_error_percent
from ranked
group by all
order by experiment, asset_class, quintile
