-- One row per value of a user's signal, marked if its asset is unknown.
with signals as (
    select * from {{ ref('raw_signals') }}
),

listed_assets as (
    select * from {{ ref('raw_assets') }}
)

select
    * exclude (read_as) replace (
        coalesce(problem, if(symbol in (select symbol from listed_assets), null, 'symbol not in assets.csv'))
            as problem
    ),
    row_number() over () as value_id
from signals
where not {{ is_left_out('symbol', 'listed_assets') }}
