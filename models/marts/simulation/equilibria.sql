with curves as (
    select * from {{ ref('response_curves') }}
),

personas as (
    select * from {{ ref('persona_equilibria') }}
),

experiments as (
    select * from {{ ref('stg_experiments') }}
),

crossings as (
    select
        curves.experiment,
        curves.symbol,
        curves.trading_date,
        {{ crossing('any_value(experiments.grid_width)', 'any_value(curves.stories)') }},
        -{{ excess('curves.slope') }} as steepness
    from curves
    inner join experiments on curves.experiment = experiments.experiment
    group by 1, 2, 3
),

spreads as (
    select
        experiment,
        symbol,
        trading_date,
        sum(weight * excess_demand ** 2) - sum(weight * excess_demand) ** 2 as variance
    from personas
    group by all
    having count(*) > 1
)

select
    experiment,
    symbol,
    trading_date,
    coalesce(crossings.status, if(contexts.documents = 0, 'no_texts', 'not_scored')) as status,
    coalesce(crossings.equilibrium_return, 0) as equilibrium_return,
    coalesce(crossings.excess_demand, 0) as excess_demand,
    crossings.steepness,
    sqrt(abs(spreads.variance)) as disagreement
from {{ ref('contexts') }} as contexts
left join crossings using (experiment, symbol, trading_date)
left join spreads using (experiment, symbol, trading_date)
