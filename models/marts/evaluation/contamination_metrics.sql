{% set keys = 'experiment, method, asset_class, split, part' %}

with outcomes as (
    select * from {{ ref('int_metric_cuts') }}
    where cut = 'contamination'
),

intervals as (
    select {{ keys }}, mse_low, mse_high, ic_low, ic_high
    from {{ ref('int_metric_intervals') }}
    where cut = 'contamination'
),

measured as (
    select
        {{ keys }},
        timing,
        {{ accuracy() }}
    from outcomes
    group by {{ keys }}, timing
)

select * rename (part as period)
from measured
left join intervals using ({{ keys }})
order by all
