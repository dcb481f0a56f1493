-- One row per scenario, experiment and asset-day, with how far the imagined news moves the forecast.
with scenario_scores as (  -- noqa: ST03
    select * from {{ ref('int_scenario_scores') }}
),

equilibria as (
    select * from {{ ref('equilibria') }}
),

edited as (
    select * from {{ ref('edited_equilibria').render() }}('scenario_scores')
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
    edited.supply,
    forecasts.forecast_return as forecast_before,
    edited.forecast_return as forecast_after,
    10000 * (forecast_after - forecast_before) as effect_bps,
    edited.excess_demand - equilibria.excess_demand as demand_shift,
    10000 * (neutral.forecast_return - forecast_before) as neutral_effect_bps,
    neutral.excess_demand - equilibria.excess_demand as neutral_demand_shift
from edited
inner join (from edited where scenario = '') as neutral using (experiment, symbol, trading_date)
inner join equilibria using (experiment, symbol, trading_date)
inner join {{ ref('forecasts') }} as forecasts using (experiment, symbol, trading_date)
where edited.scenario != '' and forecasts.method = 'mmarp'
order by all
