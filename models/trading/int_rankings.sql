-- One row per tradable signal in the universe, with its quantile. It ranks the signal, so that a wandering
-- one-day weight does not blur what happens over weeks.
select experiment, method, symbol, trading_date, asset_class, split, timing, actual_return, quantile
from ({{ ranked(candidates(), 'experiment, method, asset_class', 'signal') }})
