{{ config(materialized='table_function', parameters='edits', persist_docs={}) }}

with edited as (
    select
        edit.*,
        list_filter(
            {{ context_lines('contexts.context_text') }},
            lambda line, number: number is distinct from edit.dropped_line
        ) || list_filter(edit.added_texts, lambda line: line != '') as texts
    from query_table(edits) as edit
    inner join {{ ref('contexts') }} as contexts using (experiment, symbol, trading_date)
)

select
    edited.scenario,
    prompts.*,
    settings.model,
    {{ context_text('list_transform(edited.texts, lambda line: ' ~ one_line('line') ~ ')') }}
        as context_text,
    sha256(context_text) as context_hash
from edited
inner join {{ ref('agent_prompts') }} as prompts using (experiment, symbol, trading_date)
inner join {{ ref('experiment_settings') }} as settings using (experiment)
