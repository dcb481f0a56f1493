-- One row per price fix, marked if its asset is unknown.
with fixes as (
    select * from {{ ref('raw_price_fixes') }}
),

listed_assets as (
    select * from {{ ref('raw_assets') }}
)

select
    symbol,
    fix_date,
    factor,
    source_file,
    source_line,
    case
        when symbol not in (select symbol from listed_assets) then 'symbol not in assets.csv'
    end as problem
from fixes
