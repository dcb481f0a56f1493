select
    experiment,
    symbol,
    trading_date
from asset_days
where $symbol::varchar is null or lower(symbol) = lower($symbol::varchar)
order by
    abs(trading_date - $day::date),
    experiment != 'forecast',
    timing = 'nowcast',
    trading_date desc,
    asset_class != 'stock',
    experiment,
    symbol
limit 1
