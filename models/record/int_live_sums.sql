-- One row per method, settings and date of the record, with what the bootstrap needs.
select
    experiment,
    method,
    asset_class,
    settings_id,
    timing,
    trading_date,
    {{ outcome_sums('actual_return') }},
    {{ call_sums() }}
from {{ ref('int_live_forecasts') }}
where actual_return is not null
group by all
