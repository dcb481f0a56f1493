with outcomes as (
    select * from {{ ref('int_outcomes') }}
)

select
    experiment,
    method,
    asset_class,
    date_trunc('month', trading_date)::date as month_date,
    timing,
    {{ accuracy_with_fisher_interval() }}
from outcomes
group by experiment, method, asset_class, month_date, timing
order by all
