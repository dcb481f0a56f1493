-- One row per method, settings and day, with the long-short book of the forecasts as they were issued.
{% set book = 'experiment, method, asset_class, settings_id' %}

with positions as (  -- noqa: ST03
    {{ long_short(ref('int_live_forecasts'), book) }}
),

trades as (  -- noqa: ST03
    {{ traded('positions', book) }}
)

{{ long_short_days('trades', ref('int_live_days'), book, 'timing') }}
