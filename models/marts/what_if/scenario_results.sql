with scores as (  -- noqa: ST03
    select * from {{ ref('int_scenario_scores') }}
),

equilibria as (
    select * from {{ ref('equilibria') }}
),

edited as (
    select * from {{ ref('edited_equilibria').render() }}('scores')
)

select
    edited.scenario,
    experiment,
    symbol,
    trading_date,
    equilibria.equilibrium_return as return_before,
    edited.equilibrium_return as return_after,
    return_after - return_before as return_change,
    equilibria.status as status_before,
    edited.status as status_after,
    edited.demand,
    edited.supply
from edited
inner join equilibria using (experiment, symbol, trading_date)
order by all
