-- One row per asset-day and walk-forward method: its signal, times the weight that earlier outcomes gave.
-- The signal is the sum of its stories, or a user's value less its mean.
with asset_days as (
    select * from {{ ref('asset_days') }}
),

equilibria as (
    select * from {{ ref('equilibria') }}
),

methods as (
    select * from {{ ref('int_methods') }}
),

sums as (
    select experiment, method, symbol, trading_date, sum(signal) as signal from {{ ref('story_signals') }}
    group by all
),

from_stories as (
    select
        terms.* exclude (stories),
        case
            when method = 'mmarp' and not {{ is_sound_crossing('equilibria.status') }} then equilibria.status
            when methods.kind = 'model' and equilibria.status = 'not_scored' then equilibria.status
            when methods.kind = 'news' and sums.method is null then 'no_signal'
        end as fault,
        if(fault is null, sums.signal, null) as signal
    from {{ ref('int_day_terms') }} as terms
    left join sums using (experiment, method, symbol, trading_date)
    inner join equilibria using (experiment, symbol, trading_date)
    inner join methods using (experiment, method)
    inner join {{ ref('experiment_settings') }} as experiments using (experiment)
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
    select
        own.*,
        asset_days.timing,
        asset_days.split,
        asset_days.outcome_at,
        asset_days.volatility,
        asset_days.scaled_return
    from (
        select * from from_stories

        union all by name

        select * exclude (value), {{ less_lean('value', 'lean') }} as signal
        from own_values
        inner join leans using (experiment, method, asset_class, cutoff_at)
    ) as own
    inner join asset_days using (experiment, symbol, trading_date)
),

fits as (
    {{ walk_forward_fits('signals', 'experiment, method, asset_class') }}
)

select
    signals.* exclude (fault, scaled_return),
    coalesce(fits.fitted_rows, 0) as fitted_rows,
    fits.fitted_through_at,
    fits.shrinkage,
    fits.shrinkage * fits.least_squares as weight,
    signals.volatility * signals.signal * weight as calibrated_return,
    coalesce(signals.fault, if(calibrated_return is null, 'warming_up', 'ok')) as status,
    -- What `combined` blends, in volatilities, on days with a story or a signal.
    methods.is_blended and signals.fault is distinct from 'no_texts' as is_blended,
    calibrated_return / signals.volatility as scaled_forecast,
    -- Where the model read nothing, a blend would learn to do without it.
    if(equilibria.status = 'not_scored', null, signals.scaled_return) as scaled_return
from signals
inner join equilibria using (experiment, symbol, trading_date)
inner join methods using (experiment, method)
{{ known_by_cutoff('signals', 'fits', 'experiment, method, asset_class') }}
