select documents.*
from {{ ref('context_documents') }} as documents
inner join {{ ref('asset_days') }} as asset_days using (experiment, symbol, trading_date)
where documents.known_at < asset_days.window_start_at or documents.known_at >= asset_days.cutoff_at
