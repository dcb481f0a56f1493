select
    symbol,
    name
from assets
semi join asset_days using (symbol)
order by symbol
