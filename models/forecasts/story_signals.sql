-- One row per story and method. A story counts by how far it is from the usual reading, by its salience,
-- and by its source's record.
{% set keys = 'experiment, method, asset_class' %}

with saliences as (
    {{ saliences(ref('stories'), 'experiment, symbol, trading_date, story') }}
),

-- A word model has learned the sizes itself, and salience would count them twice.
weighed as (
    select
        readings.*,
        if(method = 'words', 1, saliences.salience) as own_salience,
        own_salience * terms.novelty * {{ less_lean('readings.reading', 'terms.lean') }} as signal
    from {{ ref('int_story_readings') }} as readings
    inner join {{ ref('int_day_terms') }} as terms using (experiment, method, symbol, trading_date)
    inner join saliences using (experiment, symbol, trading_date, story)
),

-- Sources are compared after salience, or one that writes of large moves would gain twice.
all_sources as (
    {{ walk_forward_fits('weighed', keys) }}
),

own_source as (
    {{ walk_forward_fits('weighed', keys ~ ', source_group') }}
)

select
    weighed.experiment,
    weighed.method,
    weighed.symbol,
    weighed.trading_date,
    weighed.story,
    weighed.reading,
    weighed.own_salience as salience,
    -- Sources differ only as far as stories tell anything at all, and by half after 200 stories.
    least(greatest(coalesce(
        1 + all_sources.shrinkage * own_source.fitted_rows / (own_source.fitted_rows + 200)
        * (own_source.least_squares / nullif(all_sources.least_squares, 0) - 1),
        1
    ), 0), 3) as source_weight,
    source_weight * weighed.signal as signal
from weighed
{{ known_by_cutoff('weighed', 'all_sources', keys) }}
{{ known_by_cutoff('weighed', 'own_source', keys ~ ', source_group') }}
