-- One row per method, horizon and date, with the same sums for ranks: of all forecasts within the split,
-- and of the signals within each day. One number stands for each group's keys, as long keys sort slowly.
{% set sample = 'experiment, asset_class, split, horizon_days' %}

with outcomes as materialized (
    select
        experiment,
        symbol,
        trading_date,
        actual_return,
        hash({{ sample }}) as sample_id,
        {{ average_rank('actual_return', 'sample_id') }} as actual_rank,
        count(*) over (partition by sample_id) as total
    from {{ ref('int_horizon_returns') }}
),

made as not materialized (
    select outcomes.*, points.forecast_return, points.signal, hash(sample_id, points.method) as system_id
    from {{ ref('int_point_forecasts') }} as points
    inner join outcomes using (experiment, symbol, trading_date)
    where points.signal is not null and points.method != 'zero'
),

outcome_days as (
    select sample_id, trading_date, {{ outcome_sums('actual_rank', 'rank_') }} from outcomes
    group by all
),

forecast_days as (
    select system_id, trading_date, {{ forecast_sums('forecast_rank', 'actual_rank', 'rank_') }}
    from (
        select
            system_id,
            trading_date,
            actual_rank,
            {{ rank_from_zero('forecast_return', 'system_id', 'total') }} as forecast_rank
        from made
        where forecast_return != 0
    )
    group by all
),

signal_days as (
    select system_id, trading_date, {{ outcome_sums('y', 'daily_') }}, {{ forecast_sums('x', 'y', 'daily_') }}
    from (
        select
            system_id,
            trading_date,
            {{ average_rank('signal', 'system_id, trading_date') }} as x,
            {{ average_rank('actual_return', 'system_id, trading_date') }} as y
        from made
    )
    group by all
),

systems as (
    select {{ sample }}, method, hash({{ sample }}) as sample_id, hash(sample_id, method) as system_id
    from (select distinct {{ sample }} from {{ ref('int_horizon_returns') }})
    inner join {{ ref('int_methods') }} using (experiment)
)

select * exclude (sample_id, system_id)
from systems
inner join outcome_days using (sample_id)
left join forecast_days using (system_id, trading_date)
left join signal_days using (system_id, trading_date)
