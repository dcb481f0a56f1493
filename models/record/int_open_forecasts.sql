-- One row per forecast whose outcome is still to come, for the record to keep.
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
    forecasts.* replace (
        forecasts.is_tradable and timezone('UTC', now()) <= forecasts.cutoff_at + {{ reaction_time() }}
            as is_tradable
    ),
    settings.settings,
    coalesce(models.model, '') as model
from forecasts
inner join asset_days using (experiment, symbol, trading_date)
inner join {{ ref('int_method_settings') }} as settings using (experiment, method)
left join models using (experiment, method)
where asset_days.is_next_day
