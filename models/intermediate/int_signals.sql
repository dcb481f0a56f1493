with asset_days as (
    select * from {{ ref('asset_days') }}
),

experiments as (
    select * from {{ ref('stg_experiments') }}
),

equilibria as (
    select * from {{ ref('equilibria') }}
),

scores as (
    select * from {{ ref('prompt_scores') }}
),

-- Excess demand is the crossing times the day's slope. Weighing it by one learned number pools
-- the slopes, so that a nearly flat day cannot explode.
readings as (
    select
        experiment,
        equilibria.symbol,
        equilibria.trading_date,
        'mmarp' as method,
        if(equilibria.status in ('crossed', 'outside_grid'), equilibria.excess_demand, null) as reading,
        if(reading is null, equilibria.status, null) as fault
    from equilibria
    inner join experiments using (experiment)
    where experiments.calibration = 'walk_forward'

    union all by name

    select
        experiment,
        symbol,
        trading_date,
        role as method,
        {{ option_log_odds('log_probabilities') }} as reading
    from scores
    where role not in ('buyer', 'seller')
)

select
    readings.* exclude (reading),
    asset_days.asset_class,
    asset_days.cutoff_at,
    asset_days.outcome_at,
    asset_days.volatility,
    -- Bounded, so that one crash does not set the weight for years.
    {{ clamp('asset_days.actual_return / asset_days.volatility', 4) }} as scaled_return,
    -- A model leans one way for each asset whatever the news: the paper's constant c.
    readings.reading - avg(readings.reading) over (
        partition by readings.experiment, readings.method, readings.symbol order by readings.trading_date
    ) as signal
from readings
inner join asset_days using (experiment, symbol, trading_date)
