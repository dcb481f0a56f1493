-- What each method makes of each story, in its own units.
with demand as (
    {{ story_demand(ref('int_story_points'), 'experiment, symbol, trading_date') }}
),

readings as (
    select *, 'mmarp' as method from demand

    union all by name

    select *, 'words' as method from {{ ref('int_word_readings') }}
    where reading is not null

    union all by name

    select
        experiment,
        symbol,
        trading_date,
        story,
        role as method,
        {{ option_log_odds('log_probabilities') }} as reading
    from {{ ref('prompt_scores') }}
    where role not in ('buyer', 'seller')

    union all by name

    select
        experiment,
        symbol,
        trading_date,
        if(experiments.context_rule = 'stories', documents.line_number, 1) as story,
        signal.key as method,
        avg(signal.value) as reading
    from {{ ref('context_documents') }} as documents
    inner join {{ ref('stg_experiments') }} as experiments using (experiment)
    cross join unnest(map_entries(documents.signals)) as entries (signal)
    where signal.value is not null
    group by all
)

select
    readings.*,
    stories.source_group,
    asset_days.asset_class,
    asset_days.cutoff_at,
    asset_days.outcome_at,
    -- Nothing is learned from curves that are no market's.
    if(
        readings.method != 'mmarp' or {{ is_sound_crossing('equilibria.status') }},
        asset_days.scaled_return, null
    ) as scaled_return
from readings
inner join {{ ref('stories') }} as stories using (experiment, symbol, trading_date, story)
inner join {{ ref('asset_days') }} as asset_days using (experiment, symbol, trading_date)
inner join {{ ref('equilibria') }} as equilibria using (experiment, symbol, trading_date)
