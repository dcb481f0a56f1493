-- One row per experiment and method, by where its view comes from, so that all cover the same days.
with experiments as (
    select * from {{ ref('experiment_settings') }}
),

built_in as (
    select unnest(list_distinct({{ list_var('baselines') }} || ['mmarp', 'zero'])) as method
),

filed as (
    select distinct method, 'signal' as kind, source_file from {{ ref('raw_signals') }}
    where value is not null

    union

    select unnest(map_keys(signals)) as method, 'news' as kind, source_file from {{ ref('raw_texts') }}
),

own as (
    select
        method,
        kind,
        method in (from built_in) or method in ('words', 'combined', 'buy_and_hold')
        or kind = 'news' and count(*) over (partition by method) > 1 as is_taken
    from filed
    group by method, kind
),

-- The line names all of a file's signals, since the setting also chooses them.
problems as (
    select
        concat(
            source_file, ' has a signal named ', string_agg(method, ' and ') filter (is_taken),
            '. Rename its column, or add to sources.yml: ', to_json(source_file), ': ',
            json_object('signals', json_group_object(if(is_taken, 'own_', '') || method, method))
        ) as problem
    from filed
    inner join own using (method, kind)
    group by source_file
    having bool_or(is_taken)
),

prompted as (
    select experiment, method from {{ ref('method_models') }}
    where method not in (select method from {{ ref('direct_models') }})
),

listed as (
    select
        experiment,
        method,
        case
            when (experiment, method) in (select (experiment, method) from prompted) then 'model'
            when method = 'words' then 'words'
            else 'plain'
        end as kind
    from experiments, built_in

    union all

    select experiment, own.method, own.kind from experiments, own
),

marked as (
    select
        listed.*,
        (listed.method = 'mmarp' or listed.kind in ('words', 'news', 'signal'))
        and experiments.calibration = 'walk_forward'
        and ({{ is_baseline("'words'") }} or exists (from own)) as is_blended
    from listed
    inner join experiments using (experiment)
    where (select count(problem) from ({{ stop_on('problems', 'Two methods cannot share a name:') }})) = 0
)

select * from marked

union all

select distinct experiment, 'combined' as method, 'combined' as kind, false as is_blended
from marked
where marked.is_blended
