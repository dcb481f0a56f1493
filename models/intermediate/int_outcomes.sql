{{ config(materialized='view') }}

select experiment, method, asset_class, split, symbol, trading_date, timing, forecast_return, actual_return
from {{ ref('int_point_forecasts') }}
where actual_return is not null
