-- One row per return that was not believed, with the line of price_fixes.csv that would settle it.
with days as (
    select * from {{ ref('int_trading_days') }}
),

experiments as (
    select * from {{ ref('experiment_settings') }}
),

doubts as (
    select
        *,
        'close_to_close' as return_kind,
        close_doubt as reason,
        filed_ratio - 1 as filed_return
    from days
    where close_doubt is not null and exists (from experiments where timing != 'pre_open')

    union all

    select
        *,
        'open_to_close' as return_kind,
        session_doubt as reason,
        close / open - 1 as filed_return
    from days
    where
        session_doubt is not null and open_at is not null
        and exists (from experiments where timing in ('pre_open', 'reaction'))
),

usual_factors as (
    select unnest([size::double, 1 / size]) as factor
    from unnest([1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 25, 30, 40, 50, 100, 1000]) as sizes (size)
)

select
    symbol,
    trading_date,
    return_kind,
    reason,
    filed_return,
    span as days_spanned,
    source_file,
    source_line,
    case
        when reason not in (
            'spans more than a day', 'no adjusted close', 'FX close runs a day late', 'fix leaves a jump',
            'open equals the previous close', 'open is not the calendar''s'
        ) then format('{},{},1', symbol, trading_date)
    end as fix_if_real,
    case
        when reason = 'closes may allow for its split'
            then format('{},{},{:.6g}', symbol, trading_date, stated_split)
        when starts_with(reason, 'looks like') then format('{},{},{:.6g}', symbol, trading_date, (
            select arg_min(factor, abs(ln(filed_ratio * factor))) from usual_factors
        ))
    end as fix_if_split
from doubts
order by symbol, trading_date, return_kind
