with scenarios as (
    select * from {{ ref('raw_scenarios') }}
)

select
    scenario,
    symbol,
    trading_date,
    source_file,
    source_line,
    {{ one_line('text') }} as text
from scenarios
