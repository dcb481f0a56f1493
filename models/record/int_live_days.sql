-- One row per method, settings and day of the record with an outcome, so that idle days count too.
select
    experiment,
    method,
    asset_class,
    trading_date,
    settings_id,
    timing,
    avg(actual_return) filter (is_in_universe) as market_return
from {{ ref('int_live_forecasts') }}
where is_tradable
group by all
having count(actual_return) > 0 and max(outcome_at) <= {{ build_started_at() }}
