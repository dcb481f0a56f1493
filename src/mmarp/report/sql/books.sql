with sums as (
    select
        *,
        product(1 + gross_return) over (partition by experiment, method, asset_class order by trading_date)
            as gross_wealth
    from portfolio_returns
    where split = 'test'
),

paths as (
    select
        experiment,
        method,
        asset_class,
        list((trading_date, round(gross_wealth - 1, 4), round(wealth - 1, 4)) order by trading_date) as path
    from sums
    group by all
)

select *
from portfolios
left join paths using (experiment, method, asset_class)
where split = 'test'
order by experiment, asset_class desc, method != 'mmarp', method
