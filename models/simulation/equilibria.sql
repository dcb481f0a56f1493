-- One row per asset-day, with the price at which demand meets supply, or why there is none.
with crossings as (
    {{ crossings(ref('response_curves'), 'experiment, symbol, trading_date', 'any_value(stories)') }}
),

personas as (
    select * from {{ ref('persona_equilibria') }}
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
