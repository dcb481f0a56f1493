-- One row per forecast by mmarp, with all that led to it, for answering "why this number?".
{{ config(materialized='view') }}

{% set day = 'experiment, symbol, trading_date' %}

with forecasts as (
    select * from {{ ref('forecasts') }}
    where method = 'mmarp'
),

calibrations as (
    select
        {{ day }},
        struct_pack(*columns(* exclude ({{ day }}, method))) as calibration_terms
    from {{ ref('calibrations') }}
    where method = 'mmarp'
),

curves as (
    select
        {{ day }},
        list(struct_pack(role, curve_form, slope, intercept) order by role) as curves
    from {{ ref('response_curves') }}
    group by {{ day }}
),

prompts as (
    select
        {{ day }},
        list(
            struct_pack(persona, role, price_offset, question, reply, options, probability, story)
            order by story, persona, role, price_offset
        ) as prompts
    from {{ ref('agent_prompts') }}
    inner join {{ ref('story_probabilities') }} using ({{ day }}, story, persona, role, price_offset)
    group by {{ day }}
),

documents as (
    select
        {{ day }},
        list(struct_pack(source_file, source_line, known_at, text) order by line_number) as source_texts
    from {{ ref('context_documents') }}
    group by {{ day }}
)

select
    {{ day }},
    forecasts.timing,
    forecasts.cutoff_at,
    forecasts.forecast_return,
    forecasts.status,
    calibrations.calibration_terms,
    equilibria.equilibrium_return,
    coalesce(curves.curves, []) as curves,
    coalesce(prompts.prompts, []) as prompts,
    contexts.context_text,
    coalesce(documents.source_texts, []) as source_texts,
    forecasts.reference_price,
    asset_days.reference_file,
    asset_days.reference_line
from forecasts
inner join {{ ref('asset_days') }} as asset_days using ({{ day }})
inner join {{ ref('equilibria') }} as equilibria using ({{ day }})
inner join {{ ref('contexts') }} as contexts using ({{ day }})
inner join calibrations using ({{ day }})
left join curves using ({{ day }})
left join prompts using ({{ day }})
left join documents using ({{ day }})
