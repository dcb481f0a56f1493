-- One row per experiment, asset class and split, to compare the sample with the paper's.
with asset_days as (
    select * from {{ ref('asset_days') }}
),

contexts as (
    select * from {{ ref('contexts') }}
)

select
    experiment,
    asset_days.asset_class,
    asset_days.split,
    min(trading_date) as first_date,
    max(trading_date) as last_date,
    count(distinct trading_date) as trading_days,
    count(*) as n,
    stddev_samp(asset_days.actual_return) as return_deviation,
    avg(contexts.documents) as mean_documents,
    count(*) filter (contexts.documents = 0) as days_without_texts
from asset_days
inner join contexts using (experiment, symbol, trading_date)
where asset_days.actual_return is not null
group by experiment, asset_days.asset_class, asset_days.split
order by experiment, asset_days.asset_class, first_date
