-- One row per experiment and method, with the settings that the record files it under. A blend of other
-- parts is another forecast, but a new signal leaves the other methods' records whole.
with blends as (
    select experiment, 'combined' as method, list(methods.method order by methods.method) as parts
    from {{ ref('int_methods') }} as methods
    where is_blended
    group by experiment
)

select
    experiment,
    method,
    if(
        blends.parts is null, experiments.settings,
        json_merge_patch(experiments.settings, json_object('blend', blends.parts))::varchar
    ) as settings
from {{ ref('int_methods') }}
inner join {{ ref('experiment_settings') }} as experiments using (experiment)
left join blends using (experiment, method)
