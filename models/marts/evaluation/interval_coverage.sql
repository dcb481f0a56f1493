with forecasts as (
    select * from {{ ref('forecasts') }}
)

select
    experiment,
    asset_class,
    split,
    timing,
    count(*) as n,
    {% for level in [80, 95] -%}
        avg((actual_return between low_{{ level }} and high_{{ level }})::integer) as coverage_{{ level }},
        avg(high_{{ level }} - low_{{ level }}) as mean_width_{{ level }},
    {% endfor -%}
    avg((rise_probability - (actual_return > 0)::integer) ** 2) as brier_score
from forecasts
where actual_return is not null and low_80 is not null
group by experiment, asset_class, split, timing
order by all
