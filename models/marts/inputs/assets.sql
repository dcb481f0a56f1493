with assets as (
    select * from {{ ref('stg_assets') }}
),

statuses as (
    select * from {{ ref('int_asset_statuses') }}
)

select
    assets.*,
    statuses.last_price_date,
    statuses.status,
    statuses.fault
from assets
inner join statuses using (symbol)
order by symbol
