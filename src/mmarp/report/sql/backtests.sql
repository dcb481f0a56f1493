with paths as (
    select
        experiment,
        method,
        asset_class,
        split,
        list((trading_date, round(wealth - 1, 5)) order by trading_date) as path
    from backtest_returns
    where split = 'test' and method in ('mmarp', 'buy_and_hold')
    group by all
)

select *
from backtests
left join paths using (experiment, method, asset_class, split)
where split = 'test'
order by experiment, asset_class desc, method != 'mmarp', method != 'buy_and_hold', method
