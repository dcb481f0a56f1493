-- The curves of the paper's Figures 2 to 6. `pick` names the rule that chose each asset-day,
-- and the captions state that rule.
with demand as (
    select
        experiment,
        symbol,
        trading_date,
        asset_days.asset_class,
        curves.slope,
        curves.intercept,
        curves.fit_r2,
        curves.slope / if(
            curves.curve_form = 'probability', nullif(curves.intercept, 0), 1 + exp(curves.intercept)
        ) as elasticity
    from response_curves as curves
    inner join asset_days using (experiment, symbol, trading_date)
    where curves.role = 'buyer'
),

typical as (
    select * from demand
    qualify
        row_number() over (partition by experiment, asset_class order by fit_r2, symbol, trading_date)
        = (count(*) over (partition by experiment, asset_class) + 1) // 2
),

-- The paper's single examples are stocks.
example as (
    select * from typical
    qualify row_number() over (partition by experiment order by asset_class != 'stock', asset_class) = 1
),

example_asset as (
    select * from demand semi join example using (experiment, symbol)
),

example_date as (
    select * from demand semi join example using (experiment, trading_date)
    qualify count(*) over (partition by experiment) > 1
),

picks as (
    select *, 'typical' as pick from typical
    union all
    select *, 'example' from example
    union all
    select *, ['low_demand', 'high_demand'][1 + (row_number() over by_level > 1)::integer]
    from example_asset
    window by_level as (partition by experiment order by intercept, trading_date)
    qualify row_number() over by_level in (1, count(*) over (partition by experiment))
    union all
    select *, ['inelastic', 'elastic'][1 + (row_number() over by_size > 1)::integer]
    from example_date
    window by_size as (partition by experiment order by abs(elasticity), symbol)
    qualify row_number() over by_size in (1, count(*) over (partition by experiment))
    union all
    select *, 'crossing' from demand
    semi join (select * from equilibria where status = 'crossed') using (experiment, symbol, trading_date)
    qualify
        row_number() over (
            partition by experiment order by asset_class != 'stock', trading_date desc, symbol
        ) = 1
)

select
    picks.pick,
    experiment,
    symbol,
    trading_date,
    role,
    picks.asset_class,
    curves.slope,
    curves.intercept,
    equilibria.equilibrium_return,
    list(round(points.probability, 4) order by points.price_offset) as probabilities
from picks
inner join equilibria using (experiment, symbol, trading_date)
inner join response_curves as curves using (experiment, symbol, trading_date)
inner join token_probabilities as points using (experiment, symbol, trading_date, role)
group by all
order by experiment, picks.asset_class desc, picks.pick, role
