with assets as (
    select * from {{ ref('stg_assets') }}
)

select
    symbol,
    name,
    asset_class,
    calendar,
    timezone,
    close_time
from assets
