-- A function that gives one row per edited day from its scores, by the build's own formulas and weights.
{{ config(materialized='table_function', parameters='scores', persist_docs={}) }}

{% set keys = 'scenario, experiment, symbol, trading_date' %}

with answered as (
    {{ answers('query_table(scores)') }}
),

crossings as (
    {{ markets('answered', keys) }}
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
            * {{ less_lean('readings.excess_demand', 'terms.lean') }}
        ) as signal
    from ({{ story_crossings('answered', keys) }}) as readings
    inner join (select distinct {{ keys }}, story, salience from answered) as weighed
        using ({{ keys }}, story)
    inner join terms using (experiment, symbol, trading_date)
    left join {{ ref('story_signals') }} as built using (experiment, method, symbol, trading_date, story)
    group by all
),

calibrated as (
    select
        crossings.* exclude (steepness),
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
