with experiments as (
    select * from {{ ref('stg_experiments') }}
)

select
    *,
    {% for name in ['dtype', 'backend', 'server_identity'] -%}
        {{ quoted(var(name)) }} as {{ name }},
    {% endfor -%}
    -- A URL may hold a password or a key, and no table may.
    regexp_replace({{ quoted(var('server_url')) }}, '(//)[^/]*@|\?.*', '\1', 'g') as server_url,
    {{ quoted(var('concurrency')) }}::integer as concurrency
from experiments
