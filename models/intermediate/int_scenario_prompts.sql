with edits as (  -- noqa: ST03
    select
        scenario,
        experiment,
        symbol,
        trading_date,
        null::integer as dropped_line,
        list(text order by source_line) as added_texts
    from {{ ref('int_scenario_days') }}
    where problem is null
    group by all
)

select * from {{ ref('edited_prompts').render() }}('edits')
