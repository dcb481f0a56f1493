-- One row per asset-day and method, with intervals for mmarp's from the errors known by then.
-- depends_on: {{ ref('calibrations') }}
with points as not materialized (
    select * from {{ ref('int_point_forecasts') }}
),

models as (
    select * from {{ ref('method_models') }}
),

ours as not materialized (
    select
        *,
        {{ news_level('documents') }} as news_level
    from points
    where method = 'mmarp'
),

-- More stories mean larger moves, so days are compared with those that had as many. Until there
-- are enough of those, all days with a story stand in.
errors as (
    select
        experiment,
        asset_class,
        outcome_at,
        unnest(if(documents = 0, ['0'], [{{ news_level('documents') }}, 'any'])) as news_level,
        abs(actual_return - forecast_return) / volatility as scaled_error
    from ours
    where scaled_error is not null
),

alike as materialized (
    select distinct on (experiment, asset_class, news_level, outcome_at)
        experiment,
        asset_class,
        news_level,
        outcome_at as fitted_through_at,
        quantile_cont(scaled_error, [0.8, 0.95]) over so_far as errors
    from errors
    window so_far as (partition by experiment, asset_class, news_level order by outcome_at)
    qualify count(*) over so_far >= 40
),

any_news as (
    select * from alike
    where news_level = 'any'
),

-- Until there are enough past errors, the widths are those of a normal distribution.
widths as (
    select
        ours.experiment,
        ours.method,
        ours.symbol,
        ours.trading_date,
        coalesce(alike.errors, any_news.errors, [1.2816, 1.96]) as scaled_widths,
        ours.volatility * scaled_widths[1] as width_80,
        ours.volatility * scaled_widths[2] as width_95
    from ours
    {{ known_by_cutoff('ours', 'alike', 'experiment, asset_class, news_level') }}
    {{ known_by_cutoff('ours', 'any_news', 'experiment, asset_class') }}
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
    trading_date <= models.training_cutoff as is_before_training_cutoff,
    points.documents,
    points.is_in_universe
from points
left join widths using (experiment, method, symbol, trading_date)
left join models using (experiment, method)
order by experiment, method, symbol, trading_date
