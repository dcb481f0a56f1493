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
        {{ crossing('any_value(experiments.grid_width)') }},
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
    crossings.*,
    sqrt(abs(spreads.variance)) as disagreement
from crossings
left join spreads using (experiment, symbol, trading_date)
