select
    experiment,
    symbol,
    trading_date
from (from forecasts where method = 'mmarp')
inner join (select experiment, symbol, trading_date, is_next_day from asset_days)
    using (experiment, symbol, trading_date)
where
    ($symbol::varchar is null or lower(symbol) = lower($symbol::varchar))
    and (reference_price is not null or is_next_day)
order by
    abs(trading_date - $day::date),
    experiment != 'forecast',
    timing in ('nowcast', 'reaction'),
    symbol in (select symbol from assets where status != 'ok'),
    documents = 0,
    trading_date desc,
    abs(forecast_return) desc,
    experiment,
    symbol
limit 1
