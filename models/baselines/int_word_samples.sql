-- One row per story, with its outcome, for the word model to learn from.
{{ config(materialized='view', enabled='words' in listed('baselines')) }}

select
    experiment,
    symbol,
    trading_date,
    stories.story,
    stories.text,
    asset_days.asset_class,
    asset_days.cutoff_at,
    asset_days.outcome_at,
    asset_days.scaled_return
from {{ ref('stories') }} as stories
inner join {{ ref('asset_days') }} as asset_days using (experiment, symbol, trading_date)
