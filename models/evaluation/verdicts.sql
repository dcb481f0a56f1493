-- One row per experiment and asset class, so that the terminal, the report and SQL give one answer to
-- whether mmarp beats zero on the test dates.
{% set sample = 'experiment, asset_class, split' %}

with dates as (
    select {{ sample }}, count_if(made > 0) as forecast_dates from {{ ref('int_daily_sums') }}
    where method = 'mmarp' and split = 'test' and cut = 'all' and horizon_days = 1
    group by all
),

ours as (
    select * from {{ ref('metrics') }}
    where method = 'mmarp'
),

against_zero as (
    select * from {{ ref('method_comparisons') }}
    where baseline = 'zero'
),

zero as (
    select * from {{ ref('confidence_sets') }}
    where method = 'zero'
)

select
    experiment,
    asset_class,
    ours.timing,
    case
        when dates.forecast_dates < 20 then 'too few dates'
        when against_zero.standing = 'worse' then 'worse than zero'
        when (against_zero.standing = 'better' and ours.r2_low > 0) is not true then 'does not beat zero'
        when zero.is_in_set is not false then 'beats zero only in a test on its own'
        else 'beats zero'
    end as verdict
from dates
inner join ours using ({{ sample }})
left join against_zero using ({{ sample }})
left join zero using ({{ sample }})
