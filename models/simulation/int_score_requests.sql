-- One row per prompt of an agent or a one-prompt baseline, together so that they share each story's
-- reading.
with stories as (
    {{ stories_of(ref('contexts')) }}
),

last_closes as (
    select distinct experiment, symbol, trading_date, last_close_text from {{ ref('price_grids') }}
),

all_prompts as (  -- noqa: ST03
    {{ agent_prompts('stories', ref('price_grids')) }}

    union all by name

    select
        experiment,
        symbol,
        trading_date,
        stories.story,
        wordings.role,
        {{ filled_prompt('stories.text', 'last_closes.last_close_text') }}
    from stories
    inner join last_closes using (experiment, symbol, trading_date)
    inner join {{ ref('wordings') }} as wordings using (experiment, symbol)
    where wordings.role not in ('buyer', 'seller', 'direct', 'summary')
)

{{ score_requests('all_prompts') }}
