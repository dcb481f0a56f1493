-- One row per method, split, horizon and quantile: do higher signals bring higher returns?
{% set keys = 'experiment, method, asset_class, split, timing, horizon_days, quantile' %}

with means as (
    select {{ keys }}, avg(mean_return) as mean_return, avg(turnover) as turnover
    from {{ ref('int_quantile_days') }}
    left join {{ ref('int_quantile_turnover') }}
        using (experiment, method, asset_class, trading_date, horizon_days, quantile)
    where day in {{ horizons() }} and quantile > 0
    group by all
)

select *
from means
inner join (select * rename (day as horizon_days) from {{ ref('int_quantile_intervals') }}) using ({{ keys }})
order by all
