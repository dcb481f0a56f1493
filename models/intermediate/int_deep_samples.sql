{{ config(materialized='view') }}

with asset_days as (
    select * from {{ ref('asset_days') }}
),

day_texts as (
    select * from {{ ref('int_day_texts') }}
)

select
    experiment,
    symbol,
    trading_date,
    asset_days.asset_class,
    asset_days.split,
    day_texts.texts,
    asset_days.past_returns,
    asset_days.actual_return,
    list_intersect({{ list_var('baselines') }}, ['lstm', 'gru_attention', 'transformer']) as methods,
    -- The last validation outcome arrives after the first test day's cut-off.
    asset_days.split != 'test' and asset_days.outcome_at < coalesce(
        min(asset_days.cutoff_at) filter (asset_days.split = 'test') over by_class, 'infinity'
    ) as is_fittable
from asset_days
inner join day_texts using (experiment, symbol, trading_date)
where len(methods) > 0
window by_class as (partition by experiment, asset_days.asset_class)
