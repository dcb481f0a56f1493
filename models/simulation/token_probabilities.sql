-- One row per asset-day, role and price: the points of the market's demand and supply.
-- Both come in through the prompts. Named here, they keep the graph of tag:method whole.
-- depends_on: {{ ref('contexts') }} {{ ref('price_grids') }}
{% set keys = 'experiment, symbol, trading_date' %}

with points as (  -- noqa: ST03
    {{ story_points(ref('story_probabilities'), keys) }}
)

{{ market_points('points', keys) }}
