-- One row per method, asset class and past day on which it could have traded, so that idle days count too.
select
    experiment,
    method,
    points.asset_class,
    trading_date,
    split,
    timing,
    avg(actual_return) filter (is_in_universe) as market_return
from {{ ref('int_point_forecasts') }} as points
inner join {{ ref('assets') }} as statuses using (symbol, asset_class)
where is_tradable and reference_price is not null
group by all
having
    bool_or(trading_date <= statuses.last_price_date or statuses.status = 'delisted')
    -- A market that is still open has lost no return.
    and bool_and(trading_date <= statuses.last_price_date or statuses.status != 'ok')
