-- One row per imagined headline, on one line as a real one would be.
with scenarios as (
    select * from {{ ref('raw_scenarios') }}
),

listed_assets as (
    select * from {{ ref('raw_assets') }}
)

select
    scenario,
    symbol,
    trading_date,
    source_file,
    source_line,
    {{ one_line('text') }} as text
from scenarios
where not {{ is_left_out('symbol', 'listed_assets') }}
