-- One row per method, split, quantile and day around the forecast, to show if the move came before or
-- after.
{% set keys = 'experiment, method, asset_class, split, timing, quantile, day' %}

select {{ keys }}, * exclude ({{ keys }})
from {{ ref('int_quantile_intervals') }}
where quantile > 0 and day in {{ event_days() }}
order by all
