with answered as (
    {{ answers(ref('prompt_scores')) }}
)

select
    *,
    {{ logistic('log_odds') }} as probability
from answered
