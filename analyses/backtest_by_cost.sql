-- What the test split's backtest would have returned at several trading costs.
select
    days.experiment,
    days.asset_class,
    costs.cost_bps,
    count(*) as trading_days,
    round(100 * (product(1 + days.gross_return - days.turnover * costs.cost_bps / 10000) - 1), 2)
        as net_percent
from {{ ref('backtest_returns') }} as days
cross join unnest([0, 5, 10, 25, 50]) as costs (cost_bps)
where days.method = 'mmarp' and days.split = 'test'
group by all
order by all
