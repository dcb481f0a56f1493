{% set keys = 'experiment, method, asset_class, split' %}

with outcomes as (
    select * from {{ ref('int_metric_cuts') }}
    where cut = 'pooled'
),

intervals as (
    select * exclude (cut, part) from {{ ref('int_metric_intervals') }}
    where cut = 'pooled'
),

pooled as (
    select
        {{ keys }},
        timing,
        {{ accuracy() }},
        {{ correlation('signal', 'if(signal is null, null, actual_return)') }} as signal_ic,
        {{ correlation('forecast_rank', 'actual_rank') }} as rank_ic,
        avg((forecast_return * actual_return > 0)::integer) filter (forecast_return * actual_return != 0)
            as hit_rate,
        avg((status in ('ok', 'bounded'))::integer) as coverage
    from outcomes
    group by {{ keys }}, timing
),

per_asset as (
    select
        {{ keys }},
        avg(ic) as mean_asset_ic
    from {{ ref('asset_metrics') }}
    group by {{ keys }}
),

-- Two assets always correlate perfectly, so a day needs three.
days as (
    select
        {{ keys }},
        {{ correlation('forecast_return', 'actual_return') }} as ic
    from outcomes
    group by {{ keys }}, trading_date
    having count(*) >= 3
),

per_day as (
    select
        {{ keys }},
        avg(ic) as mean_daily_ic,
        avg(ic) / nullif(stddev_samp(ic), 0) as icir
    from days
    group by {{ keys }}
)

select *
from pooled
left join per_asset using ({{ keys }})
left join per_day using ({{ keys }})
left join intervals using ({{ keys }})
order by {{ keys }}
