-- Every method's test figures. On a baseline's row, the standing is mmarp's against it.
with dates as (
    select
        experiment,
        method,
        asset_class,
        split,
        count(distinct trading_date) as dates,
        count(distinct trading_date) filter (status in ('ok', 'bounded')) as forecast_dates
    from forecasts
    where split = 'test' and actual_return is not null
    group by all
),

comparisons as (
    select * exclude (timing, n) rename (baseline as method) from method_comparisons
)

select
    metrics.*,
    dates.dates,
    dates.forecast_dates,
    verdicts.verdict,
    comparisons.standing,
    comparisons.dm_p_value,
    confidence_sets.is_in_set,
    (experiment, method) in (select distinct (experiment, method) from calibrations) or method = 'combined'
        as is_calibrated,
    model_name(method_models.model) as model
from metrics
inner join dates using (experiment, method, asset_class, split)
inner join verdicts using (experiment, asset_class)
left join comparisons using (experiment, method, asset_class, split)
left join method_models using (experiment, method)
left join confidence_sets using (experiment, method, asset_class, split)
order by experiment, asset_class desc, method != 'mmarp', method != 'zero', method
