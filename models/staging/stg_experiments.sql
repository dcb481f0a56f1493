with experiments as (
    select * from {{ ref('experiments') }}
)

select
    * replace (
        coalesce({{ quoted(var('model') or none) }}, model) as model
    ),
    timing != 'nowcast' as is_tradable_timing
from experiments
where list_contains({{ list_var('experiments') }}, experiment)
