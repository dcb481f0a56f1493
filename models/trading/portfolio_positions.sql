-- One row per position of the long-short book, with what it cost and earned.
{% set book = 'experiment, method, asset_class' %}

with positions as (  -- noqa: ST03
    {{ long_short(candidates(), book) }}
)

select * exclude (is_tradable, is_in_universe, signal, forecast_return)
from ({{ traded('positions', book) }})
