with contexts as (
    select * from {{ ref('contexts') }}
),

prompts as (
    select * from {{ ref('int_day_prompts') }}
),

experiments as (
    select * from {{ ref('stg_experiments') }}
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
    contexts.context_text || repeat(chr(10), 2) || prompts.question as message
from contexts
inner join prompts using (experiment, symbol, trading_date)
inner join experiments using (experiment)
cross join direct_models
where prompts.role = 'direct' and {{ is_baseline('direct_models.method') }}
