with outcomes as (
    select * from {{ ref('int_outcomes') }}
)

select
    experiment,
    method,
    symbol,
    split,
    asset_class,
    timing,
    {{ accuracy_with_fisher_interval() }}
from outcomes
group by experiment, method, symbol, split, asset_class, timing
order by all
