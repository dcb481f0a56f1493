{% set keys = 'experiment, method, asset_class, split' %}

with per_asset as (
    select {{ keys }}, avg(ic) as mean_asset_ic from {{ ref('asset_metrics') }}
    group by all
)

select {{ keys }}, * exclude ({{ keys }}, horizon_days)
from {{ ref('horizon_metrics') }}
inner join per_asset using ({{ keys }})
where horizon_days = 1
order by {{ keys }}
