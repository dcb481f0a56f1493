-- One row per asset-day and direct baseline, with the message that asks for a return in words.
with contexts as (
    select * from {{ ref('contexts') }}
),

prompts as (
    {{ day_prompts('direct') }}
),

experiments as (
    select * from {{ ref('experiment_settings') }}
),

direct_models as (
    select * from {{ ref('direct_models') }}
)

select
    experiment,
    contexts.symbol,
    contexts.trading_date,
    direct_models.method,
    prompts.reply,
    12 as max_new_tokens,
    coalesce(direct_models.model, experiments.model) as model,
    direct_models.chat_url,
    direct_models.model != experiments.model as is_other_model,
    {{ user_turn('contexts.context_text', 'prompts.question') }} as message
from contexts
inner join prompts using (experiment, symbol, trading_date)
inner join experiments using (experiment)
cross join direct_models
where {{ is_baseline('direct_models.method') }}
