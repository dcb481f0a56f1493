-- One row per asset-day and persona, where weights are learned, so that those who were right count for
-- more.
{% set keys = 'experiment, symbol, trading_date, persona' %}

with experiments as (
    select * from {{ ref('experiment_settings') }}
    where weighting = 'learned'
),

answered as (  -- noqa: ST03
    select * from ({{ answers(ref('prompt_scores')) }})
    semi join experiments using (experiment)
),

lines as (  -- noqa: ST03
    {{ persona_curves('answered') }}
),

views as (
    select
        crossings.*,
        asset_days.asset_class,
        asset_days.cutoff_at,
        asset_days.outcome_at,
        asset_days.scaled_return,
        personas.weight as given_weight
    from ({{ crossings('lines', keys) }}) as crossings
    inner join {{ ref('asset_days') }} as asset_days using (experiment, symbol, trading_date)
    inner join experiments using (experiment)
    inner join {{ ref('personas') }} as personas using (population, persona)
),

-- How many standard errors a persona's record stands above chance, as each outcome arrives.
records as (
    select distinct
        experiment,
        persona,
        asset_class,
        outcome_at as fitted_through_at,
        corr(excess_demand, scaled_return) over so_far * sqrt(count(*) over so_far) as skill
    from views
    where scaled_return is not null
    window so_far as (partition by experiment, persona, asset_class order by outcome_at)
)

select
    views.experiment,
    views.symbol,
    views.trading_date,
    views.persona,
    views.given_weight * exp(if(isfinite(records.skill), records.skill, 0)) as weight
from views
{{ known_by_cutoff('views', 'records', 'experiment, persona, asset_class') }}
