-- One row per issued forecast and revision, beside today's rebuild of it, so that none changes unseen.
with record as (
    select
        *,
        {{ short_digest('settings') }} as settings_id
    from {{ ref('int_issued_record') }}
),

forecasts as (
    select * from {{ ref('forecasts') }}
),

settings as (
    select * from {{ ref('int_method_settings') }}
)

select
    experiment,
    method,
    symbol,
    trading_date,
    row_number() over (
        partition by experiment, method, symbol, trading_date, record.settings_id order by record.stored_at
    ) as revision,
    record.stored_at as issued_at,
    if(record.timing in ('nowcast', 'reaction'), null, record.cutoff_at + {{ reaction_time() }}) as entry_at,
    coalesce(record.stored_at <= entry_at, false) as is_issued_before_outcome,
    record.* exclude (experiment, method, symbol, trading_date, stored_at),
    record.settings = settings.settings as has_current_settings,
    if(has_current_settings is false, null, forecasts.forecast_return) as rebuilt_forecast_return,
    abs(rebuilt_forecast_return - record.forecast_return) > 1e-9
    or (
        rebuilt_forecast_return is not null
        and coalesce(forecasts.reference_price != record.reference_price, false)
    ) as is_restated
from record
left join forecasts using (experiment, method, symbol, trading_date)
left join settings using (experiment, method)
order by all
