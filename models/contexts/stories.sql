-- One row per story, the unit that brings its own buyers and sellers.
with stories as (
    {{ stories_of(ref('contexts')) }}
),

documents as (
    select * rename (line_number as story) from {{ ref('context_documents') }}
),

experiments as (
    select * from {{ ref('experiment_settings') }}
)

select
    stories.*,
    case
        when experiments.context_rule != 'stories' then 'all texts'
        when documents.relevance = 'general' then 'general news'
        when documents.is_nameless then 'does not name the firm'
        else coalesce(nullif(documents.source, ''), documents.kind)
    end as source_group,
    {{ is_scored('trading_date') }} as is_scored
from stories
inner join documents using (experiment, symbol, trading_date, story)
inner join experiments using (experiment)
