-- One JSON document per asset. A text is stored once, and days refer to it by its place.
with days as (
    select * from forecasts
    semi join (from asset_days where reference_price is not null or is_next_day)
        using (experiment, symbol, trading_date)
    where method = 'mmarp'
    qualify
        trading_date >= $first_day
        or trading_date in ($chosen_day, max(trading_date) over (partition by experiment, symbol))
),

documents as (
    select
        *,
        dense_rank() over (partition by symbol order by known_at, source_file, source_line, text) - 1
            as place
    from context_documents
    semi join days using (experiment, symbol, trading_date)
),

texts as (
    select
        symbol,
        list(json_array(strftime(known_at, '%Y-%m-%d %H:%M'), kind, source_file, source_line, text) order by place)
            as texts
    from (select distinct symbol, place, known_at, kind, source_file, source_line, text from documents)
    group by symbol
),

day_texts as (
    select
        experiment,
        symbol,
        trading_date,
        list(place order by line_number) as places
    from documents
    group by all
),

points as (
    select
        experiment,
        symbol,
        trading_date,
        role,
        list(round(probability, 3) order by price_offset) as probabilities
    from token_probabilities
    semi join days using (experiment, symbol, trading_date)
    group by all
),

curves as (
    select
        experiment,
        symbol,
        trading_date,
        list(
            struct_pack(role, slope := round(slope, 3), intercept := round(intercept, 4), probabilities)
            order by role
        ) as curves
    from points
    inner join response_curves using (experiment, symbol, trading_date, role)
    group by all
),

personas as (
    select
        experiment,
        symbol,
        trading_date,
        list(json_array(persona, round(weight, 2), round(equilibrium_return, 4), status) order by persona)
            as personas
    from persona_equilibria
    semi join days using (experiment, symbol, trading_date)
    group by all
    having count(*) > 1
),

summaries as (
    select experiment, symbol, trading_date, context_text from contexts
    semi join (select * from experiment_settings where context_rule = 'summary') using (experiment)
),

records as (
    select
        symbol,
        list(
            {
                experiment: experiment,
                date: trading_date,
                cutoff: strftime(days.cutoff_at, '%Y-%m-%d %H:%M'),
                split: days.split,
                isTradable: days.is_tradable,
                lastClose: format('{:.7g}', days.reference_price)::double,
                status: equilibria.status,
                crossing: round(equilibria.equilibrium_return, 4),
                forecastStatus: days.status,
                forecast: round(days.forecast_return, 4),
                interval: [round(days.low_80, 4), round(days.high_80, 4)],
                rise: round(days.rise_probability, 2),
                outcome: round(days.actual_return, 4),
                curves: coalesce(curves.curves, []),
                personas: coalesce(personas.personas, []),
                summary: nullif(summaries.context_text, ''),
                texts: coalesce(day_texts.places, [])
            }
            order by trading_date, experiment
        ) as days
    from days
    inner join equilibria using (experiment, symbol, trading_date)
    left join curves using (experiment, symbol, trading_date)
    left join day_texts using (experiment, symbol, trading_date)
    left join personas using (experiment, symbol, trading_date)
    left join summaries using (experiment, symbol, trading_date)
    group by symbol
)

select
    symbol,
    json_object('days', records.days, 'texts', coalesce(texts.texts, [])) as block
from records
left join texts using (symbol)
order by symbol
