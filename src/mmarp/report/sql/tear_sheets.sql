-- What is drawn of each method on the test split. A point is its place, value, interval and n.
with points as (
    select experiment, method, asset_class, split, 'decay' as chart, 0 as line, horizon_days as place,
        signal_ic as value, signal_ic_low as low, signal_ic_high as high, n
    from horizon_metrics

    union all

    select experiment, method, asset_class, split, 'quantiles', 0, quantile,
        excess_return, excess_return_low, excess_return_high, n
    from quantile_returns
    where horizon_days = 1

    union all

    select experiment, method, asset_class, split, 'spreads', 0, horizon_days,
        spread, spread_low, spread_high, n
    from quantile_spreads

    union all

    select experiment, method, asset_class, split, 'events', quantile, day,
        excess_return, excess_return_low, excess_return_high, n
    from event_study
    qualify quantile in (1, max(quantile) over ())
)

select
    experiment,
    method,
    asset_class,
    chart,
    list(
        struct_pack(line, place, value := rounded(value), low := rounded(low), high := rounded(high), n)
        order by line, place
    ) as points
from points
where split = 'test' and value is not null
group by all
order by all
