-- The market adds up its stories in log-odds. They are shown per story, so that a probability results.
with points as (
    select * from {{ ref('int_story_points') }}
)

select
    experiment,
    symbol,
    trading_date,
    role,
    price_offset,
    price,
    avg(log_odds) as log_odds,
    avg(option_mass) as option_mass,
    {{ logistic('avg(log_odds)') }} as probability,
    count(*) as stories
from points
group by all
