-- One row per method, split and horizon, with the top quantile's lead over the bottom one.
select
    experiment,
    method,
    asset_class,
    split,
    timing,
    day as horizon_days,
    n,
    excess_return as spread,
    excess_return_low as spread_low,
    excess_return_high as spread_high
from {{ ref('int_quantile_intervals') }}
where quantile = 0 and day in {{ horizons() }}
order by all
