with experiments as (
    select * from {{ ref('experiments') }}
)

select
    * replace (
        coalesce({{ quoted(var('model') or none) }}, model) as model
    ),
    timing in ('next_close', 'pre_open') as is_tradable_timing
from experiments
where list_contains({{ list_var('experiments') }}, experiment)
