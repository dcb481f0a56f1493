{{ config(materialized='table_function', parameters='edits', persist_docs={}) }}

with originals as (
    select
        edit.*,
        {{ context_lines('contexts.context_text') }} as old_texts,
        list_transform(edit.added_texts, lambda line: {{ one_line('line') }}) as new_texts
    from query_table(edits) as edit
    inner join {{ ref('contexts') }} as contexts using (experiment, symbol, trading_date)
),

edited as (
    select
        *,
        list_concat(
            list_slice(old_texts, 1, coalesce(dropped_line - 1, -1)),
            list_slice(old_texts, dropped_line + 1, -1),
            list_filter(new_texts, lambda line: line != '')
        ) as texts
    from originals
)

select
    edited.scenario,
    prompts.*,
    settings.model,
    {{ context_text('edited.texts') }} as context_text,
    sha256(context_text) as context_hash
from edited
inner join {{ ref('agent_prompts') }} as prompts using (experiment, symbol, trading_date)
inner join {{ ref('experiment_settings') }} as settings using (experiment)
