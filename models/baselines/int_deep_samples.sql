-- One row per asset-day, with what the paper's deep baselines learn from.
{{ config(materialized='view', enabled=deep_baselines() | length > 0) }}

with asset_days as (
    select * from {{ ref('asset_days') }}
),

day_texts as (
    {{ day_texts() }}
)

select
    experiment,
    symbol,
    trading_date,
    asset_days.asset_class,
    asset_days.split,
    coalesce(day_texts.texts, []) as texts,
    asset_days.past_returns,
    asset_days.actual_return,
    {{ deep_baselines() }} as methods,
    -- The last validation outcome arrives after the first test day's cut-off.
    asset_days.split != 'test' and asset_days.outcome_at < coalesce(
        min(asset_days.cutoff_at) filter (asset_days.split = 'test') over by_class, 'infinity'
    ) as is_fittable
from asset_days
left join day_texts using (experiment, symbol, trading_date)
window by_class as (partition by experiment, asset_days.asset_class)
