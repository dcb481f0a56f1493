-- The asset-days that the page may hold: the latest, each asset's last, and the chosen one.
create temporary table shown_days as
with days as (
    select * from forecasts
    semi join (from asset_days where reference_price is not null or is_next_day)
        using (experiment, symbol, trading_date)
    where method = 'mmarp'
),

wanted as (
    select
        -- There, an asset whose prices have stopped is marked so.
        days.* replace (
            coalesce(latest.status, days.status) as status,
            coalesce(latest.is_tradable, days.is_tradable) as is_tradable
        ),
        latest.symbol is not null or trading_date = $chosen_day as is_always_kept
    from days
    left join latest_forecasts as latest using (experiment, symbol, trading_date)
    where trading_date >= $first_day or is_always_kept
),

stories as (
    select
        experiment,
        symbol,
        trading_date,
        avg(abs(reading - lean)) as surprise,
        weighted_avg(source_weight, abs(reading - lean)) as source_weight,
        sum(abs(story_signals.signal)) > 3 * abs(sum(story_signals.signal)) as do_cancel
    from story_signals
    inner join calibrations using (experiment, method, symbol, trading_date)
    semi join wanted using (experiment, method, symbol, trading_date)
    group by all
)

select
    wanted.*,
    wanted.status in ('ok', 'bounded', 'window_open') as is_made,
    calibrations.* exclude (experiment, method, symbol, trading_date, status),
    -- Why a forecast is under a basis point, or a fiftieth of a usual move.
    case
        when not is_made or abs(forecast_return) >= greatest(1e-4, calibrations.volatility / 50) then null
        when calibrations.calibration = 'fixed_split' then 'flat_fit'
        when calibrations.shrinkage < 0.2 then 'weak_record'
        when stories.surprise < 1 then 'routine'
        when stories.source_weight < 0.25 then 'weak_sources'
        when stories.do_cancel then 'cancelling'
        else 'small_weight'
    end as smallness
from wanted
inner join calibrations using (experiment, method, symbol, trading_date)
left join stories using (experiment, symbol, trading_date)
