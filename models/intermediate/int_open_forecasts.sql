with forecasts as (
    select * from {{ ref('forecasts') }}
),

asset_days as (
    select * from {{ ref('asset_days') }}
),

models as (
    select * from {{ ref('method_models') }}
)

select
    forecasts.*,
    coalesce(models.model, '') as model
from forecasts
inner join asset_days using (experiment, symbol, trading_date)
left join models using (experiment, method)
where asset_days.is_next_day
