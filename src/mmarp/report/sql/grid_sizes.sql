with sizes as (
    select
        experiment,
        asset_class,
        prices,
        max(n) as n,
        round(avg(ic), 4) as mean_ic,
        list(round(ic, 4) order by draw) as draws
    from grid_size_metrics
    where ic is not null
    group by all
)

select
    experiment,
    asset_class,
    max(n) as n,
    list(struct_pack(prices, mean_ic, draws) order by prices) as sizes
from sizes
group by experiment, asset_class
order by experiment, asset_class desc
