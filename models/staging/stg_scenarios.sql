with scenarios as (
    select * from {{ ref('raw_scenarios') }}
),

listed_assets as (
    select * from {{ ref('raw_assets') }}
),

assets as (
    select * from {{ ref('stg_assets') }}
)

select
    scenario,
    symbol,
    trading_date,
    source_file,
    source_line,
    {{ one_line('text') }} as text
from scenarios
where symbol in (select symbol from assets) or symbol not in (select symbol from listed_assets)
