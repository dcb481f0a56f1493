-- A function that gives one row per prompt of a day whose texts were edited, so that what-ifs need no
-- build.
{{ config(materialized='table_function', parameters='edits', persist_docs={}) }}

with edit_days as (
    select
        edit.* exclude (added_texts),
        asset_days.reference_price,
        settings.context_rule = 'stories' as is_one_text,
        list_filter(
            list_transform(edit.added_texts, lambda line: {{ one_line('line') }}), lambda line: line != ''
        ) as new_texts,
        contexts.texts as old_texts
    from query_table(edits) as edit
    inner join {{ ref('asset_days') }} as asset_days using (experiment, symbol, trading_date)
    inner join {{ ref('contexts') }} as contexts using (experiment, symbol, trading_date)
    inner join {{ ref('experiment_settings') }} as settings using (experiment)
),

-- A story keeps its number, by which its source's weight is found.
lines as (
    select
        *,
        unnest(old_texts || new_texts) as line,
        generate_subscripts(old_texts || new_texts, 1) as line_number
    from edit_days
),

edited_stories as (
    select
        scenario,
        experiment,
        symbol,
        trading_date,
        if(is_one_text, line_number, 1) as story,
        {{ joined_lines('list(line order by line_number)') }} as text
    from lines
    where line_number is distinct from dropped_line
    group by 1, 2, 3, 4, 5
),

weighed_stories as (  -- noqa: ST03
    select edited_stories.*, saliences.salience
    from edited_stories
    inner join (
        {{ saliences('edited_stories', 'scenario, experiment, symbol, trading_date, story') }}
    ) as saliences using (scenario, experiment, symbol, trading_date, story)
),

edited_grids as (  -- noqa: ST03
    {{ price_grid('(select distinct experiment, symbol, trading_date, reference_price from edit_days)') }}
),

edited as (  -- noqa: ST03
    {{ agent_prompts('weighed_stories', 'edited_grids') }}
)

{{ score_requests('edited') }}
