-- Each tradable forecast's quantile among the day's views of the universe.
with forecasts as (  -- noqa: ST03
    select
        experiment,
        method,
        symbol,
        trading_date,
        asset_class,
        split,
        timing,
        cutoff_at,
        outcome_at,
        is_tradable,
        is_in_universe,
        forecast_return,
        actual_return
    from {{ ref('int_point_forecasts') }}
    where reference_price is not null or is_next_day
)

select * exclude (is_tradable, is_in_universe, forecast_return)
from ({{ ranked('forecasts', 'experiment, method, asset_class') }})
