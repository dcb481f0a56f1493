{% set book = 'experiment, method, asset_class' %}

with positions as (  -- noqa: ST03
    {{ long_short(ref('int_rankings'), book) }}
)

select * exclude (quantile) from ({{ traded('positions', book) }})
