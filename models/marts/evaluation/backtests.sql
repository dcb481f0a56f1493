select * exclude (beta, long_leg_bps, short_leg_bps)
from ({{ book_summary(ref('backtest_returns'), 'experiment, method, asset_class, split, timing') }})
order by all
