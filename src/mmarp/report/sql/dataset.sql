select
    dataset.*,
    spans.*
from dataset
cross join (
    select
        min(trading_date) as first_date,
        max(trading_date) as last_date
    from asset_days
) as spans
