-- One row per method and side of its model's training cut-off, as a model may remember the outcomes.
select
    experiment,
    method,
    asset_class,
    split,
    part as period,
    timing,
    n,
    mse,
    zero_mse,
    r2,
    ic,
    mse_low,
    mse_high,
    ic_low,
    ic_high
from {{ ref('cut_metrics') }}
where cut = 'contamination' and horizon_days = 1
order by all
