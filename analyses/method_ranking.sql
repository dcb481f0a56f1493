-- Each method on the test split, best first, with its error as a share of the zero forecast's.
select
    experiment,
    timing,
    asset_class,
    method,
    n,
    round(mse / nullif(zero_mse, 0), 3) as mse_over_zero,
    round(ic, 3) as ic,
    round(ic_low, 3) as ic_low,
    round(ic_high, 3) as ic_high
from {{ ref('metrics') }}
where split = 'test'
order by experiment, asset_class, mse
