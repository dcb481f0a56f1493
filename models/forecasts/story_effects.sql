-- One row per story, with its part in the forecast. That is a sum over stories, so each part is exact.
with forecasts as (
    select * from {{ ref('forecasts') }}
    where method = 'mmarp'
),

effects as (
    select
        experiment,
        symbol,
        trading_date,
        signals.story,
        documents.text,
        signals.reading as demand_shift,
        if(
            calibrations.status = 'ok', calibrations.volatility * calibrations.weight * signals.signal, 0
        ) as effect_return,
        documents.source_file,
        documents.source_line
    from {{ ref('story_signals') }} as signals
    inner join {{ ref('calibrations') }} as calibrations using (experiment, method, symbol, trading_date)
    inner join (select * rename (line_number as story) from {{ ref('context_documents') }}) as documents
        using (experiment, symbol, trading_date, story)
    inner join {{ ref('experiment_settings') }} as experiments using (experiment)
    where
        method = 'mmarp' and experiments.context_rule = 'stories' and experiments.calibration = 'walk_forward'
)

select * from effects

union all by name

-- What the bound cut off, or all of a forecast that is no such sum.
select
    experiment,
    symbol,
    trading_date,
    any_value(forecasts.forecast_return) - coalesce(sum(effects.effect_return), 0) as effect_return
from forecasts
left join effects using (experiment, symbol, trading_date)
group by all
having abs(any_value(forecasts.forecast_return) - coalesce(sum(effects.effect_return), 0)) > 1e-14
