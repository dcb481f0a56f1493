-- One row per story and method. A story counts by how far it is from the usual reading, by its salience,
-- and by its source's record.
{% set keys = 'experiment, method, asset_class' %}

with saliences as (
    {{ saliences(ref('stories'), 'experiment, symbol, trading_date, story') }}
),

centred as (
    select
        readings.*,
        saliences.salience,
        terms.novelty * {{ less_lean('readings.reading', 'terms.lean') }} as signal
    from {{ ref('int_story_readings') }} as readings
    inner join {{ ref('int_day_terms') }} as terms using (experiment, method, symbol, trading_date)
    inner join saliences using (experiment, symbol, trading_date, story)
),

all_sources as (
    {{ walk_forward_fits('centred', keys) }}
),

own_source as (
    {{ walk_forward_fits('centred', keys ~ ', source_group') }}
)

select
    centred.experiment,
    centred.method,
    centred.symbol,
    centred.trading_date,
    centred.story,
    centred.reading,
    centred.salience,
    -- Sources differ only as far as stories tell anything at all, and by half after 200 stories.
    least(greatest(coalesce(
        1 + all_sources.shrinkage * own_source.fitted_rows / (own_source.fitted_rows + 200)
        * (own_source.least_squares / nullif(all_sources.least_squares, 0) - 1),
        1
    ), 0), 3) as source_weight,
    source_weight * centred.salience * centred.signal as signal
from centred
{{ known_by_cutoff('centred', 'all_sources', keys) }}
{{ known_by_cutoff('centred', 'own_source', keys ~ ', source_group') }}
