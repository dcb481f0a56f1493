-- Demand and supply at each grid price, on each asset's newest day with a story.
with latest as (
    select * from {{ ref('forecasts') }}
    where method = 'mmarp' and documents > 0
    qualify trading_date = max(trading_date) over (partition by experiment, symbol)
)

select
    experiment,
    symbol,
    trading_date,
    latest.timing,
    points.price_offset,
    points.price,
    round(any_value(points.probability) filter (points.role = 'buyer'), 3) as buy_probability,
    round(any_value(points.probability) filter (points.role = 'seller'), 3) as sell_probability
from latest
inner join {{ ref('token_probabilities') }} as points using (experiment, symbol, trading_date)
group by all
order by experiment, symbol, points.price_offset
