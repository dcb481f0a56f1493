-- Values of one instant are averaged, so that the order of files and rows does not matter.
select
    experiment,
    method,
    symbol,
    trading_date,
    known_at,
    avg(value) as value,
    arg_min(source_file, value_id) as source_file,
    arg_min(source_line, value_id) as source_line
from {{ ref('int_signal_windows') }}
where is_latest
group by all
