-- One row per experiment and value of a signal, in the window that holds its instant, as for a text. The
-- latest stands.
with asset_days as (
    select * from {{ ref('asset_days') }}
),

zoned as (
    select * from {{ ref('stg_signals') }}
    inner join (select distinct experiment, symbol, timezone from asset_days) using (symbol)
    where problem is null
),

-- Most values share their stamp with others, and converting one is slow.
stamps as (
    select
        *,
        {{ known_at('timezone') }} as known_at
    from (select distinct published_at, is_end_of_day, published_date, timezone from zoned)
),

timed as (
    select zoned.*, stamps.known_at
    from zoned
    inner join stamps
        on
            zoned.published_at is not distinct from stamps.published_at
            and zoned.published_date is not distinct from stamps.published_date
            and zoned.is_end_of_day = stamps.is_end_of_day
            and zoned.timezone = stamps.timezone
)

select
    timed.experiment,
    timed.method,
    timed.symbol,
    asset_days.trading_date,
    timed.value,
    timed.known_at,
    timed.value_id,
    timed.source_file,
    timed.source_line,
    timed.known_at = max(timed.known_at) over (
        partition by timed.experiment, timed.method, timed.symbol, asset_days.trading_date
    ) as is_latest
from timed
asof inner join asset_days
    on
        timed.experiment = asset_days.experiment
        and timed.symbol = asset_days.symbol
        and timed.known_at >= asset_days.window_start_at
where timed.known_at < asset_days.cutoff_at
