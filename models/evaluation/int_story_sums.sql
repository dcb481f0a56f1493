-- One row per method, choice of days and date, for the test of reading: days with a story, with forecasts
-- and market-adjusted returns in volatilities.
with story_days as (
    select
        experiment,
        symbol,
        trading_date,
        bool_or({{ reports_a_move('text') }}) as reports_a_move
    from {{ ref('stories') }}
    where is_scored
    group by all
),

outcomes as (
    select
        points.*,
        points.forecast_return / points.volatility as scaled_forecast,
        unnest([
            'all',
            if(story_days.reports_a_move, null, 'no move reported'),
            if(points.is_in_universe, 'in the universe', null)
        ]) as days
    from {{ ref('int_point_forecasts') }} as points
    inner join story_days using (experiment, symbol, trading_date)
    where points.scaled_return is not null and points.method != 'zero'
)

select
    experiment,
    timing,
    asset_class,
    split,
    days,
    method,
    trading_date,
    {{ outcome_sums('scaled_return') }},
    {{ forecast_sums('scaled_forecast', 'scaled_return') }}
from outcomes
where days is not null
group by all
