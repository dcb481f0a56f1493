-- More stories mean larger moves, so days are compared with those that had as many. Until there
-- are enough of those, all days with a story stand in.
with errors as (
    select
        experiment,
        asset_class,
        outcome_at,
        unnest(if(documents = 0, ['0'], [{{ news_level('documents') }}, 'any'])) as news_level,
        abs(actual_return - forecast_return) / volatility as scaled_error
    from {{ ref('int_point_forecasts') }}
    where method = 'mmarp' and scaled_error is not null
)

select distinct on (experiment, asset_class, news_level, outcome_at)
    experiment,
    asset_class,
    news_level,
    outcome_at as fitted_through_at,
    quantile_cont(scaled_error, [0.8, 0.95]) over so_far as errors
from errors
window so_far as (partition by experiment, asset_class, news_level order by outcome_at)
qualify count(*) over so_far >= 40
