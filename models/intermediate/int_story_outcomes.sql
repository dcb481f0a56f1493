-- The test of reading: days with a story, with forecasts and market-adjusted returns in volatilities.
with story_days as (
    select
        experiment,
        symbol,
        trading_date,
        bool_or({{ reports_a_move('text') }}) as reports_a_move
    from {{ ref('stories') }}
    where is_scored
    group by all
)

select
    experiment,
    points.method,
    points.timing,
    points.asset_class,
    points.split,
    unnest(if(story_days.reports_a_move, ['all'], ['all', 'no move reported'])) as days,
    symbol,
    trading_date,
    points.forecast_return / points.volatility as forecast_return,
    points.scaled_return as actual_return
from {{ ref('int_point_forecasts') }} as points
inner join story_days using (experiment, symbol, trading_date)
where points.scaled_return is not null and points.method != 'zero'
