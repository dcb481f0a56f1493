{{ config(materialized='view') }}

-- The outcomes that the issued record can take from this build, whatever its experiments and dates.
select
    symbol,
    trading_date,
    close_return,
    session_return,
    {{ uses_adjusted_close() }} as uses_adjusted_close
from {{ ref('int_trading_days') }}
where close is not null
