-- One row per story and method, with its reading in the method's own units, so that all are calibrated
-- alike.
with demand as (
    {{ story_crossings(ref('story_probabilities'), 'experiment, symbol, trading_date') }}
),

readings as (
    select
        experiment,
        symbol,
        trading_date,
        story,
        'mmarp' as method,
        excess_demand as reading,
        not {{ is_sound_crossing('status') }} as is_unsound
    from demand

    {% if 'words' in listed('baselines') %}
        union all by name

        select *, 'words' as method from {{ ref('int_word_readings') }}
        where reading is not null
    {% endif %}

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
    inner join {{ ref('experiment_settings') }} as experiments using (experiment)
    cross join unnest(map_entries(documents.signals)) as entries (signal)
    where signal.value is not null
    group by all
)

select
    readings.* exclude (is_unsound),
    stories.source_group,
    asset_days.asset_class,
    asset_days.cutoff_at,
    asset_days.outcome_at,
    -- Nothing is learned from curves that are no market's.
    if(readings.is_unsound, null, asset_days.scaled_return) as scaled_return
from readings
inner join {{ ref('stories') }} as stories using (experiment, symbol, trading_date, story)
inner join {{ ref('asset_days') }} as asset_days using (experiment, symbol, trading_date)
