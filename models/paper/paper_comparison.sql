-- One row per system and asset class, with our figures beside those that the paper published.
with published as (
    select * from {{ ref('paper_published_results') }}
),

metrics as (
    select * from {{ ref('metrics') }}
    where split = 'test'
),

models as (
    select * from {{ ref('method_models') }}
)

select
    published.paper_table,
    published.paper_system,
    asset_class,
    experiment,
    method,
    published.published_mse,
    published.published_ic,
    if(metrics.n is null, 'not run', 'run') as our_status,
    models.model as our_model,
    coalesce(metrics.timing, 'nowcast') as timing,
    metrics.n,
    metrics.mse,
    metrics.mse_low,
    metrics.mse_high,
    metrics.zero_mse,
    metrics.ic,
    metrics.ic_low,
    metrics.ic_high
from published
full join metrics using (experiment, method, asset_class)
left join models using (experiment, method)
order by asset_class, published.paper_table, experiment, method
