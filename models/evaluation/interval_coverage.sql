-- One row per experiment, asset class and split, with how often the intervals held.
with forecasts as (
    select * from {{ ref('forecasts') }}
)

select
    experiment,
    asset_class,
    split,
    timing,
    {{ coverage() }}
from forecasts
where actual_return is not null and low_80 is not null
group by experiment, asset_class, split, timing
order by all
