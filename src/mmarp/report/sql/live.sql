-- The record under this build's settings. A trial's has another settings_id.
with issued as (
    select
        experiment,
        method,
        settings_id,
        count(distinct trading_date) as issued_days,
        count(distinct trading_date) filter (is_issued_before_outcome) as timely_days
    from issued_forecasts
    where has_current_settings
    group by all
)

select
    experiment,
    method,
    issued.issued_days,
    issued.timely_days,
    live_metrics.* exclude (experiment, method, settings_id),
    books.* exclude (experiment, method, settings_id, asset_class, timing)
from issued
left join live_metrics using (experiment, method, settings_id)
left join live_portfolios as books using (experiment, method, settings_id, asset_class)
order by experiment, asset_class desc, method != 'mmarp', method
