with points as (
    select * from {{ ref('story_probabilities') }}
)

select
    experiment,
    symbol,
    trading_date,
    persona,
    role,
    price_offset,
    price,
    avg(log_odds) as log_odds,
    {{ logistic('avg(log_odds)') }} as probability,
    avg(option_mass) as option_mass
from points
group by all
