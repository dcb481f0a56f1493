-- One row per method, date, quantile and day around it, with the mean return from the entry. Quantile 0 is
-- top minus bottom.
{% set days = (event_days() + horizons()) | unique | list %}
{% set section = 'experiment, method, timing, asset_class, split, trading_date' %}

with means as (
    select
        {{ section }},
        quantile,
        unnest({{ days }}) as day,
        unnest({{ day_columns(days, 'count') }})::double as n,
        unnest({{ day_columns(days, 'avg') }}) as mean_return
    from ({{ with_returns(ref('int_rankings'), days) }})
    group by {{ section }}, quantile
),

quantiles as (
    select
        *,
        mean_return - sum(n * mean_return) over alike / sum(n) over alike as excess_return
    from means
    where n > 0
    window alike as (partition by {{ section }}, day)
),

spreads as (
    select
        {{ section }},
        0 as quantile,
        day,
        sum(n) as n,
        sum(if(quantiles.quantile = 1, -mean_return, mean_return)) as excess_return
    from quantiles
    where quantiles.quantile in (1, {{ number_var('quantiles') }})
    group by {{ section }}, day
    having count(*) = 2
)

select
    *,
    -- How many days of one such return overlap the next day's.
    if(day > 0, day, 1 - day) as horizon_days
from (
    select * from quantiles
    union all by name
    select * from spreads
)
