{% set book = 'experiment, method, asset_class' %}

with positions as (  -- noqa: ST03
    {{ long_short(ref('int_candidates'), book) }}
)

select * exclude (is_tradable, is_in_universe, signal, forecast_return)
from ({{ traded('positions', book) }})
