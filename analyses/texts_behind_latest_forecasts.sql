-- The texts that each newest forecast was made from, with their files and lines.
select
    experiment,
    symbol,
    trading_date,
    latest.timing,
    round(100 * latest.forecast_return, 2) as forecast_percent,
    documents.source_file,
    documents.source_line,
    documents.text
from {{ ref('latest_forecasts') }} as latest
left join {{ ref('context_documents') }} as documents using (experiment, symbol, trading_date)
order by experiment, symbol, documents.line_number
