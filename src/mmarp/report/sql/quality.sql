select
    experiment,
    assets.asset_class,
    sum(n)::bigint as asset_days,
    weighted_avg(columns('_share$|^mean_'), n)
from simulation_quality
inner join assets using (symbol)
group by experiment, assets.asset_class
order by experiment, assets.asset_class desc
