-- Each story's own demand and supply: its personas, by their weights that day.
with points as (
    select * from {{ ref('story_probabilities') }}
),

weights as (
    select * from {{ ref('persona_equilibria') }}
)

select
    experiment,
    symbol,
    trading_date,
    points.story,
    points.role,
    points.price_offset,
    points.price,
    {{ market_log_odds('points.log_odds', 'weights.weight') }} as log_odds,
    sum(weights.weight * points.option_mass) as option_mass
from points
inner join weights using (experiment, symbol, trading_date, persona)
group by all
