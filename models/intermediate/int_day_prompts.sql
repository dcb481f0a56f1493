{{ config(materialized='view') }}

-- The questions that the model answers in words, once for all of a day's texts.
with read_days as (  -- noqa: ST03
    select * from {{ ref('asset_days') }}
    semi join {{ ref('context_documents') }} using (experiment, symbol, trading_date)
    where trading_date >= coalesce({{ date_var('scoring_start') }}, '-infinity')
),

shown as (
    {{ shown_prices('read_days') }}
)

select
    experiment,
    symbol,
    shown.trading_date,
    wordings.role,
    {{ filled_prompt("''", 'shown.last_close_text') }}
from shown
inner join {{ ref('wordings') }} as wordings using (experiment, symbol)
where wordings.role in ('direct', 'summary')
