-- One row per prompt put to an agent, for reading what was asked. A view, as it is long and cheap to make.
{{ config(materialized='view') }}

with scored_stories as (  -- noqa: ST03
    select experiment, symbol, trading_date, story, text from {{ ref('stories') }}
)

{{ agent_prompts('scored_stories', ref('price_grids')) }}
