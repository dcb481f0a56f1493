{{ config(materialized='table_function', parameters='scores', persist_docs={}) }}

{% set keys = 'scenario, experiment, symbol, trading_date' %}

with answered as (
    {{ answers('query_table(scores)') }}
),

-- A day without texts has no learned weights, and takes the given ones.
story_points as (
    select
        {{ keys }},
        story,
        role,
        price_offset,
        price,
        {{ market_log_odds('log_odds', 'coalesce(learned.weight, given.weight)') }} as log_odds
    from answered
    inner join {{ ref('experiment_settings') }} using (experiment)
    inner join {{ ref('personas') }} as given using (population, persona)
    left join {{ ref('persona_equilibria') }} as learned using (experiment, symbol, trading_date, persona)
    group by all
),

curves as (
    select
        {{ keys }},
        role,
        grid_width,
        stories,
        list(
            struct_pack(price_offset, price, probability := {{ logistic('log_odds') }})
            order by price_offset
        ) as points,
        {{ line_fit('curve_form', 'log_odds', 'price_offset') }}
    from (
        select {{ keys }}, role, price_offset, price, avg(log_odds) as log_odds, count(*) as stories
        from story_points
        group by all
    )
    inner join {{ ref('experiment_settings') }} using (experiment)
    group by all
),

crossings as (
    select
        {{ keys }},
        {{ crossing('any_value(grid_width)', 'any_value(stories)') }},
        any_value(struct_pack(slope, intercept, points)) filter (role = 'buyer') as demand,
        any_value(struct_pack(slope, intercept, points)) filter (role = 'seller') as supply
    from curves
    group by {{ keys }}
),

terms as (
    select * exclude (status) from {{ ref('calibrations') }}
    where method = 'mmarp'
),

signals as (
    select
        {{ keys }},
        sum(
            coalesce(built.source_weight, 1) * weighed.salience * terms.novelty
            * {{ less_lean('readings.reading', 'terms.lean') }}
        ) as signal
    from ({{ story_demand('story_points', keys) }}) as readings
    inner join (select distinct {{ keys }}, story, salience from answered) as weighed
        using ({{ keys }}, story)
    inner join terms using (experiment, symbol, trading_date)
    left join {{ ref('story_signals') }} as built using (experiment, method, symbol, trading_date, story)
    group by all
),

calibrated as (
    select
        crossings.*,
        case
            when terms.calibration = 'fixed_split'
                then terms.intercept + terms.weight * crossings.equilibrium_return
            when {{ is_sound_crossing('crossings.status') }}
                then terms.volatility * terms.weight * signals.signal
        end as value
    from crossings
    inner join signals using ({{ keys }})
    inner join terms using (experiment, symbol, trading_date)
)

select
    * exclude (value),
    coalesce({{ clamp('value', largest_return()) }}, 0) as forecast_return
from calibrated
