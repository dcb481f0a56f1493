{{ config(materialized='view') }}

select
    * exclude (method, scaled_forecast, volatility),
    list(struct_pack(method, scaled_forecast)) as parts
from {{ ref('int_blend_parts') }}
group by all
