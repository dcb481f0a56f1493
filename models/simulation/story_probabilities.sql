-- One row per story, persona, role and price, with the scores turned into a probability of trading.
{{ config(materialized='view') }}

with answered as (
    {{ answers(ref('prompt_scores')) }}
)

select
    *,
    {{ logistic('log_odds') }} as probability
from answered
