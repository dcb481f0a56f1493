-- One row per asset-day and user's signal, with the value that counts. Rows that disagree about one instant
-- are no value, as nothing says which is right.
select
    experiment,
    method,
    symbol,
    trading_date,
    known_at,
    min(value) as value,
    arg_min(source_file, value_id) as source_file,
    arg_min(source_line, value_id) as source_line
from {{ ref('int_signal_windows') }} as windows
where is_latest
group by all
having min(windows.value) = max(windows.value)
