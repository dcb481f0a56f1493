select
    experiment,
    asset_class,
    sum(n)::bigint as n,
    list(
        struct_pack(month_date, n, ic := round(ic, 3), low := round(ic_low, 3), high := round(ic_high, 3))
        order by month_date
    ) as months
from monthly_metrics
where method = 'mmarp' and ic_low is not null
group by experiment, asset_class
order by experiment, asset_class desc
