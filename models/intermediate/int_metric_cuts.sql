{{ config(materialized='view') }}

{% set keys = 'experiment, method, asset_class, split' %}

with outcomes as (
    select * from {{ ref('int_outcomes') }}
),

-- Ranks are for rank IC, which only the pooled cut shows.
pooled as (
    select
        *,
        'pooled' as cut,
        '' as part,
        {{ average_rank('forecast_return', keys) }} as forecast_rank,
        {{ average_rank('actual_return', keys) }} as actual_rank
    from outcomes
),

contamination as (
    select
        *,
        'contamination' as cut,
        case is_before_training_cutoff
            when true then 'before cut-off' when false then 'after cut-off' else 'unknown'
        end as part
    from outcomes
    where (experiment, method) in (select (experiment, method) from {{ ref('method_models') }})
)

select * from pooled
union all by name
select * from contamination
