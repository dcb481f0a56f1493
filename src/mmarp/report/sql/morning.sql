-- Every asset in every experiment, also those without a forecast.
with leading_stories as (
    select distinct on (experiment, symbol)
        experiment,
        symbol,
        documents.text
    from latest_forecasts
    inner join context_documents as documents using (experiment, symbol, trading_date)
    left join (select * rename (story as line_number) from story_effects) as effects
        using (experiment, symbol, trading_date, line_number)
    order by
        experiment, symbol, effects.effect_return * sign(forecast_return) desc,
        abs(effects.demand_shift) desc, line_number
)

select
    experiment,
    symbol,
    assets.name,
    assets.asset_class,
    assets.status != 'ok' as is_stale,
    assets.last_price_date,
    latest.trading_date,
    coalesce(latest.status, nullif(assets.status, 'ok'), 'left_out') as status,
    coalesce(days.is_made, false) as is_made,
    is_tradable_timing and not latest.is_tradable as is_barred,
    latest.forecast_return,
    not latest.is_in_universe as is_outside_universe,
    round(latest.low_80, 4) as low_80,
    round(latest.high_80, 4) as high_80,
    round(latest.rise_probability, 2) as rise_probability,
    latest.documents,
    days.smallness,
    leading_stories.text as story
from (select experiment, is_tradable_timing from experiment_settings)
cross join assets
left join latest_forecasts as latest using (experiment, symbol)
left join shown_days as days using (experiment, symbol, trading_date)
left join leading_stories using (experiment, symbol)
order by experiment, abs(latest.forecast_return) desc, symbol
