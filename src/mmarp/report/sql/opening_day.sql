select
    experiment,
    symbol,
    trading_date
from asset_days
inner join contexts using (experiment, symbol, trading_date)
where
    ($symbol::varchar is null or lower(symbol) = lower($symbol::varchar))
    and (reference_price is not null or is_next_day)
order by
    abs(trading_date - $day::date),
    experiment != 'forecast',
    timing in ('nowcast', 'reaction'),
    documents = 0,
    trading_date desc,
    asset_class != 'stock',
    experiment,
    symbol
limit 1
