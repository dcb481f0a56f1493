-- One JSON document per asset. A text is stored once, and days refer to it by its place.
with days as (
    select * from shown_days
    where trading_date >= $first_day or is_always_kept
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

-- Where a day's texts are read as one, none has an effect of its own.
day_stories as (
    select
        experiment,
        symbol,
        trading_date,
        list(
            json_array(
                place, rounded(effects.effect_return), round(effects.demand_shift, 2),
                round(signals.salience, 2), round(signals.source_weight, 2)
            )
            order by story
        ) as stories
    from (select * rename (line_number as story) from documents)
    left join story_effects as effects using (experiment, symbol, trading_date, story)
    left join (from story_signals where method = 'mmarp') as signals
        using (experiment, symbol, trading_date, story)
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
        ) as curves,
        -- Without the bound that equilibria has.
        -sum(if(role = 'buyer', intercept, -intercept)) / sum(if(role = 'buyer', slope, -slope)) as crossing,
        any_value(stories) as crowds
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

-- Most days have no story, and only their first part.
records as (
    select
        symbol,
        list(
            json_array(
                experiment, trading_date, days.status,
                case when days.is_made then if(
                    abs(days.forecast_return) < 1e-4, rounded(days.forecast_return), round(days.forecast_return, 4)
                ) end,
                round(days.low_80, 4), round(days.high_80, 4), round(days.actual_return, 4),
                strftime(days.cutoff_at, '%H:%M'), days.trading_date - days.cutoff_at::date, days.split,
                case when days.documents > 0 then json_merge_patch('{}', to_json({
                    isTradable: days.is_tradable,
                    smallness: days.smallness,
                    lastClose: format('{:.7g}', days.reference_price)::double,
                    interval95: [round(days.low_95, 4), round(days.high_95, 4)],
                    isOutsideUniverse: nullif(not days.is_in_universe, false),
                    rise: round(days.rise_probability, 2),
                    crossingStatus: equilibria.status,
                    crossing: if(equilibria.status = 'flat', null, round(curves.crossing, 4)),
                    excess: round(equilibria.excess_demand, 2),
                    crowds: curves.crowds,
                    lean: round(days.lean, 2),
                    novelty: round(days.novelty, 3),
                    signal: rounded(days.signal),
                    weight: rounded(days.weight),
                    shrinkage: round(days.shrinkage, 2),
                    volatility: rounded(days.volatility),
                    intercept: rounded(nullif(days.intercept, 0)),
                    curves: curves.curves,
                    personas: personas.personas,
                    summary: summaries.context_text,
                    stories: day_stories.stories
                })) end
            )
            order by trading_date, experiment
        ) as days
    from days
    inner join equilibria using (experiment, symbol, trading_date)
    left join curves using (experiment, symbol, trading_date)
    left join day_stories using (experiment, symbol, trading_date)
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
