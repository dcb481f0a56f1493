-- What each walk-forward method calibrates: the sum of its stories, or a user's value less its mean.
with asset_days as (
    select * from {{ ref('asset_days') }}
),

sums as (
    select experiment, method, symbol, trading_date, sum(signal) as signal from {{ ref('story_signals') }}
    group by all
),

from_stories as (
    select
        terms.*,
        case
            when method = 'mmarp' and not {{ is_sound_crossing('equilibria.status') }} then equilibria.status
            when methods.kind = 'model' and equilibria.status = 'not_scored' then equilibria.status
            when methods.kind = 'news' and sums.method is null then 'no_signal'
        end as fault,
        if(fault is null, sums.signal, null) as signal
    from {{ ref('int_day_terms') }} as terms
    left join sums using (experiment, method, symbol, trading_date)
    inner join {{ ref('equilibria') }} as equilibria using (experiment, symbol, trading_date)
    inner join {{ ref('int_methods') }} as methods using (experiment, method)
    inner join {{ ref('stg_experiments') }} as experiments using (experiment)
    where method != 'mmarp' or experiments.calibration = 'walk_forward'
),

own_values as (
    select experiment, method, symbol, trading_date, value, asset_class, cutoff_at
    from {{ ref('signal_values') }}
    inner join asset_days using (experiment, symbol, trading_date)
),

-- By class and not by asset, which would erase a lasting difference between assets.
leans as (
    select
        experiment,
        method,
        asset_class,
        cutoff_at,
        sum(sum(value)) over so_far / sum(count(*)) over so_far as lean
    from own_values
    group by experiment, method, asset_class, cutoff_at
    window so_far as (partition by experiment, method, asset_class order by cutoff_at)
),

signals as (
    select * from from_stories

    union all by name

    select * exclude (value), {{ less_lean('value', 'lean') }} as signal
    from own_values
    inner join leans using (experiment, method, asset_class, cutoff_at)
)

select
    signals.*,
    asset_days.outcome_at,
    asset_days.volatility,
    asset_days.scaled_return
from signals
inner join asset_days using (experiment, symbol, trading_date)
