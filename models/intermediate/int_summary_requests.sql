with day_texts as (
    select * from {{ ref('int_day_texts') }}
),

prompts as (
    select * from {{ ref('int_day_prompts') }}
),

experiments as (
    select * from {{ ref('stg_experiments') }}
)

select
    day_texts.experiment,
    day_texts.symbol,
    day_texts.trading_date,
    experiments.model,
    null::varchar as chat_url,
    prompts.reply,
    64 as max_new_tokens,
    {{ context_text(joined_lines('day_texts.texts')) }} || repeat(chr(10), 2) || prompts.question
        as message
from day_texts
inner join prompts using (experiment, symbol, trading_date)
inner join experiments using (experiment)
where experiments.context_rule = 'summary' and prompts.role = 'summary'
