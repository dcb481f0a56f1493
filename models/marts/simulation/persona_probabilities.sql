with scores as (
    select * from {{ ref('prompt_scores') }}
)

select
    experiment,
    symbol,
    trading_date,
    persona,
    role,
    price_offset,
    price,
    {{ option_log_odds('log_probabilities') }} as log_odds,
    {{ logistic('log_odds') }} as probability,
    exp(log_probabilities[1]) + exp(log_probabilities[2]) as option_mass
from scores
where role in ('buyer', 'seller')
