select
    latest_forecasts.*,
    assets.name
from latest_forecasts
inner join assets using (symbol)
order by experiment, symbol
