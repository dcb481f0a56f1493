-- Whether mmarp's squared error differs from each baseline's by more than chance, on the test split.
select
    experiment,
    timing,
    asset_class,
    baseline,
    n,
    round(dm_p_value, 3) as p_value,
    standing
from {{ ref('method_comparisons') }}
where split = 'test'
order by experiment, asset_class, baseline
