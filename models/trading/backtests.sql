-- One row per method, asset class and split: would a bet on each forecast have paid?
select * exclude (beta, long_leg_bps, short_leg_bps)
from ({{ book_summary(ref('backtest_returns'), 'experiment, method, asset_class, split, timing') }})
order by all
