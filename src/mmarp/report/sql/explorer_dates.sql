select
    trading_date,
    sum(count(*)) over (order by trading_date desc) as rows_since
from asset_days
group by trading_date
order by trading_date desc
