with levels as (
    select
        experiment,
        asset_class,
        n,
        unnest([0.8, 0.95]::double[]) as level,
        unnest([coverage_80, coverage_95]) as coverage,
        unnest([mean_width_80, mean_width_95]) as mean_width
    from interval_coverage
    where split = 'test'
),

-- Wilson's interval, which stays between 0 and 1 on few rows.
wilson as (
    select
        *,
        1.96 ** 2 / n as pull,
        (coverage + pull / 2) / (1 + pull) as centre,
        sqrt(pull * coverage * (1 - coverage) + pull ** 2 / 4) / (1 + pull) as margin
    from levels
)

select
    * exclude (pull, centre, margin),
    greatest(centre - margin, 0) as coverage_low,
    centre + margin as coverage_high
from wilson
order by experiment, asset_class desc, level
