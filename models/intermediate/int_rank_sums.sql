-- The same sums for ranks: within the whole split, and within each day.
{% set sample = 'experiment, asset_class, split, horizon_days' %}
{% set day = sample ~ ', trading_date' %}

with outcomes as materialized (
    select
        {{ sample }},
        symbol,
        trading_date,
        {{ average_rank('actual_return', sample) }} as rank_actual,
        count(*) over (partition by {{ sample }}) as total,
        {{ average_rank('actual_return', day) }} as daily_rank_actual,
        count(*) over (partition by {{ day }}) as daily_total
    from {{ ref('int_horizon_returns') }}
),

ranked as (
    select
        {{ sample }},
        method,
        trading_date,
        rank_actual,
        daily_rank_actual,
        {{ rank_from_zero('forecast_return', sample ~ ', method', 'total') }} as rank_forecast,
        {{ rank_from_zero('forecast_return', day ~ ', method', 'daily_total') }} as daily_rank_forecast
    from (
        select experiment, method, symbol, trading_date, forecast_return
        from {{ ref('int_point_forecasts') }}
        where forecast_return != 0
    )
    inner join outcomes using (experiment, symbol, trading_date)
),

outcome_days as (
    select
        {{ sample }},
        trading_date,
        {{ outcome_sums('rank_actual', 'rank_') }},
        {{ outcome_sums('daily_rank_actual', 'daily_rank_') }}
    from outcomes
    group by all
),

forecast_days as (
    select
        {{ sample }},
        method,
        trading_date,
        {{ forecast_sums('rank_forecast', 'rank_actual', 'rank_') }},
        {{ forecast_sums('daily_rank_forecast', 'daily_rank_actual', 'daily_rank_') }}
    from ranked
    group by all
)

select * exclude (kind, is_blended)
from outcome_days
inner join {{ ref('int_methods') }} using (experiment)
left join forecast_days using ({{ sample }}, method, trading_date)
