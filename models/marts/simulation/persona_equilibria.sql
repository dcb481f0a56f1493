with curves as (
    select * from {{ ref('persona_curves') }}
),

asset_days as (
    select * from {{ ref('asset_days') }}
),

experiments as (
    select * from {{ ref('stg_experiments') }}
),

personas as (
    select * from {{ ref('personas') }}
),

crossings as (
    select
        curves.experiment,
        curves.symbol,
        curves.trading_date,
        curves.persona,
        {{ crossing('any_value(experiments.grid_width)') }}
    from curves
    inner join experiments on curves.experiment = experiments.experiment
    group by 1, 2, 3, 4
),

views as (
    select
        crossings.*,
        asset_days.asset_class,
        asset_days.cutoff_at,
        asset_days.outcome_at,
        experiments.weighting,
        personas.weight as given_weight,
        asset_days.scaled_return
    from crossings
    inner join asset_days using (experiment, symbol, trading_date)
    inner join experiments using (experiment)
    inner join personas
        on experiments.population = personas.population and crossings.persona = personas.persona
),

-- How many standard errors a persona's record stands above chance, as each outcome arrives.
records as (
    select distinct
        experiment,
        persona,
        asset_class,
        outcome_at,
        corr(excess_demand, scaled_return) over so_far * sqrt(count(*) over so_far) as skill
    from views
    where weighting = 'learned' and scaled_return is not null
    window so_far as (partition by experiment, persona, asset_class order by outcome_at)
),

weighted as (
    select
        views.*,
        views.given_weight * exp(if(isfinite(records.skill), records.skill, 0)) as raw_weight
    from views
    asof left join records
        on
            views.experiment = records.experiment
            and views.persona = records.persona
            and views.asset_class = records.asset_class
            and views.cutoff_at > records.outcome_at
)

select
    experiment,
    symbol,
    trading_date,
    persona,
    raw_weight / sum(raw_weight) over (partition by experiment, symbol, trading_date) as weight,
    equilibrium_return,
    excess_demand,
    status
from weighted
