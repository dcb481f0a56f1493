with points as (
    select * from {{ ref('int_point_forecasts') }}
),

quantiles as (
    select * from {{ ref('int_error_quantiles') }}
),

models as (
    select * from {{ ref('method_models') }}
),

-- Until there are enough past errors, the widths are those of a normal distribution.
widths as (
    select
        points.experiment,
        points.method,
        points.symbol,
        points.trading_date,
        points.volatility * coalesce(quantiles.error_80, 1.2816) as width_80,
        points.volatility * coalesce(quantiles.error_95, 1.96) as width_95
    from (select * from points where method = 'mmarp') as points
    asof left join quantiles
        on
            points.experiment = quantiles.experiment
            and points.asset_class = quantiles.asset_class
            and points.cutoff_at > quantiles.outcome_at
)

select
    experiment,
    method,
    symbol,
    trading_date,
    points.asset_class,
    points.timing,
    points.is_tradable,
    points.cutoff_at,
    points.outcome_at,
    points.reference_price,
    points.forecast_return,
    points.reference_price * (1 + points.forecast_return) as forecast_price,
    points.forecast_return - widths.width_80 as low_80,
    points.forecast_return + widths.width_80 as high_80,
    points.forecast_return - widths.width_95 as low_95,
    points.forecast_return + widths.width_95 as high_95,
    -- A logistic distribution with the same 80% interval.
    {{ logistic('ln(9) * points.forecast_return / nullif(widths.width_80, 0)') }} as rise_probability,
    points.status,
    points.actual_return,
    points.split,
    trading_date <= models.training_cutoff as is_before_training_cutoff
from points
left join widths using (experiment, method, symbol, trading_date)
left join models using (experiment, method)
order by experiment, method, symbol, trading_date
