select forecasts.*
from {{ ref('forecasts') }} as forecasts
inner join {{ ref('calibrations') }} as calibrations using (experiment, method, symbol, trading_date)
where forecasts.is_tradable and calibrations.fitted_through_at >= forecasts.cutoff_at
