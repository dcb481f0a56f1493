-- Whether mmarp's squared error differs from each baseline's by more than chance, on the test split.
select
    experiment,
    timing,
    asset_class,
    baseline,
    n,
    round(dm_p_value, 3) as p_value,
    case
        when dm_p_value is null then 'cannot be tested'
        when standing = 'unclear' then 'no clear difference'
        when standing = 'better' then 'mmarp is better'
        else 'the baseline is better'
    end as verdict
from {{ ref('method_comparisons') }}
where split = 'test'
order by experiment, asset_class, baseline
