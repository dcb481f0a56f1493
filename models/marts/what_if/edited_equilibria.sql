{{ config(materialized='table_function', parameters='scores', persist_docs={}) }}

{% set keys = 'scenario, experiment, symbol, trading_date' %}

with points as (
    select
        {{ keys }},
        role,
        price_offset,
        price,
        {{ market_log_odds(option_log_odds('log_probabilities'), 'weight') }} as log_odds
    from query_table(scores)
    inner join {{ ref('persona_equilibria') }} using (experiment, symbol, trading_date, persona)
    group by all
),

curves as (
    select
        {{ keys }},
        role,
        grid_width,
        list(
            struct_pack(price_offset, price, probability := {{ logistic('log_odds') }})
            order by price_offset
        ) as points,
        {{ line_fit('curve_form', 'log_odds', 'price_offset') }}
    from points
    inner join {{ ref('experiment_settings') }} using (experiment)
    group by all
)

select
    {{ keys }},
    {{ crossing('any_value(grid_width)') }},
    any_value(struct_pack(slope, intercept, points)) filter (role = 'buyer') as demand,
    any_value(struct_pack(slope, intercept, points)) filter (role = 'seller') as supply
from curves
group by {{ keys }}
