-- What one crowd of agents reads: a text, or under the other context rules all of a day's texts.
with contexts as (
    select * from {{ ref('contexts') }}
    where documents > 0
),

documents as (
    select * from {{ ref('context_documents') }}
),

experiments as (
    select * from {{ ref('stg_experiments') }}
),

parted as (
    select
        experiment,
        contexts.symbol,
        contexts.trading_date,
        experiments.context_rule = 'stories' as is_one_text,
        {{ without_heading('contexts.context_text') }} as all_texts,
        if(is_one_text, {{ story_lines('all_texts') }}, [all_texts]) as texts
    from contexts
    inner join experiments using (experiment)
),

numbered as (
    select
        * exclude (all_texts, texts),
        unnest(texts) as text,
        generate_subscripts(texts, 1) as line_number
    from parted
)

select
    experiment,
    symbol,
    trading_date,
    line_number as story,
    numbered.text,
    case
        when not numbered.is_one_text then 'all texts'
        when documents.relevance = 'general' then 'general news'
        when documents.is_nameless then 'does not name the firm'
        else coalesce(nullif(documents.source, ''), documents.kind)
    end as source_group,
    trading_date >= coalesce({{ date_var('scoring_start') }}, '-infinity') as is_scored
from numbered
inner join documents using (experiment, symbol, trading_date, line_number)
