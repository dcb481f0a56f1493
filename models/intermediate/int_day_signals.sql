with sums as (
    select experiment, method, symbol, trading_date, sum(signal) as signal from {{ ref('story_signals') }}
    group by all
)

select
    terms.*,
    asset_days.outcome_at,
    asset_days.volatility,
    asset_days.scaled_return,
    case
        when method = 'mmarp' and not {{ is_sound_crossing('equilibria.status') }} then equilibria.status
        when method != 'words' and equilibria.status = 'not_scored' then equilibria.status
    end as fault,
    if(fault is null, sums.signal, null) as signal
from {{ ref('int_day_terms') }} as terms
left join sums using (experiment, method, symbol, trading_date)
inner join {{ ref('asset_days') }} as asset_days using (experiment, symbol, trading_date)
inner join {{ ref('equilibria') }} as equilibria using (experiment, symbol, trading_date)
inner join {{ ref('stg_experiments') }} as experiments using (experiment)
where method != 'mmarp' or experiments.calibration = 'walk_forward'
