-- No join on the way from an asset-day to its forecasts gains or loses a row.
with counts as (
    {% for name in ['asset_days', 'contexts', 'equilibria'] %}
        select
            experiment,
            count(*) as n
        from {{ ref(name) }}
        group by experiment

        union all
    {% endfor %}
    select
        experiment,
        count(*) as n
    from {{ ref('forecasts') }}
    group by experiment, method
)

select experiment
from counts
group by experiment
having min(n) != max(n)
