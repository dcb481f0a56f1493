-- One row per prompt of a scenario, for the model to score.
with scenarios as (
    select
        scenario,
        experiment,
        symbol,
        trading_date,
        list(text order by source_line) as added_texts
    from {{ ref('int_scenario_days') }}
    where problem is null
    group by all
),

-- Beside its scenarios, each day is asked about a neutral headline, under the name ''.
edits as (  -- noqa: ST03
    select *, null::integer as dropped_line from scenarios
    union all by name
    select distinct
        experiment, symbol, trading_date, '' as scenario, [{{ neutral_headline() }}] as added_texts
    from scenarios
)

select * from {{ ref('edited_prompts').render() }}('edits')
