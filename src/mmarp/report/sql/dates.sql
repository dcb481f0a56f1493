-- How much each further day back would add.
select
    trading_date,
    sum(count(*)) over since as days_since,
    sum(sum(documents)) over since as texts_since
from contexts
group by trading_date
window since as (order by trading_date desc)
order by trading_date desc
