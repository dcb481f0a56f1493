{{ config(materialized='view') }}

-- The forecasts that can be ranked: those with a view, and a price to enter at or one still to come.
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
    signal,
    forecast_return,
    actual_return
from {{ ref('int_point_forecasts') }}
where method != 'zero' and (reference_price is not null or is_next_day)
