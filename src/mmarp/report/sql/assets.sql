select
    symbol,
    name
from assets
order by symbol
