{{ config(materialized='view') }}

with forecasts as (
    select * from {{ ref('forecasts') }}
)

select * exclude (method, split)
from forecasts
where method = 'mmarp'
qualify trading_date = max(trading_date) over (partition by experiment, symbol)
order by experiment, symbol
