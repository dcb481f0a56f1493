{{ config(materialized='view') }}

with prompts as (
    select * from {{ ref('agent_prompts') }}

    union all by name

    select * from {{ ref('int_day_prompts') }}
    where role not in ('direct', 'summary')
),

contexts as (
    select * from {{ ref('contexts') }}
),

experiments as (
    select * from {{ ref('stg_experiments') }}
)

select
    prompts.*,
    experiments.model,
    contexts.context_hash
from prompts
inner join contexts using (experiment, symbol, trading_date)
inner join experiments using (experiment)
