with signals as (
    select * from {{ ref('raw_signals') }}
),

listed_assets as (
    select * from {{ ref('raw_assets') }}
),

assets as (
    select * from {{ ref('stg_assets') }}
)

select
    * exclude (read_as) replace (
        coalesce(problem, if(symbol in (select symbol from listed_assets), null, 'symbol not in assets.csv'))
            as problem
    ),
    row_number() over () as value_id
from signals
where
    symbol is null
    or symbol in (select symbol from assets)
    or symbol not in (select symbol from listed_assets)
