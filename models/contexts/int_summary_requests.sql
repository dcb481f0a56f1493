-- One row per asset-day whose texts the model must summarise, as in the paper's Appendix C.
with experiments as (
    select * from {{ ref('experiment_settings') }}
    where context_rule = 'summary'
),

day_texts as (
    {{ day_texts() }}
),

prompts as (
    {{ day_prompts('summary') }}
)

select
    experiment,
    symbol,
    trading_date,
    experiments.model,
    null::varchar as chat_url,
    prompts.reply,
    64 as max_new_tokens,
    {{ user_turn(context_text(joined_lines('day_texts.texts')), 'prompts.question') }} as message
from day_texts
inner join prompts using (experiment, symbol, trading_date)
inner join experiments using (experiment)
