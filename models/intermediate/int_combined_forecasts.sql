with parts as (
    select * from {{ ref('int_blend_parts') }}
),

weights as (
    select * from {{ ref('blend_weights') }}
)

select
    parts.experiment,
    'combined' as method,
    parts.symbol,
    parts.trading_date,
    sum(weights.weight * parts.scaled_forecast) as signal,
    signal * any_value(parts.volatility) as value,
    if(value is null, 'warming_up', 'ok') as status
from parts
{{ known_by_cutoff('parts', 'weights', 'experiment, method, asset_class') }}
group by 1, 2, 3, 4
