-- One row per asset and priced day, with the outcomes that the record can take from this build, whatever
-- its experiments and dates.
{{ config(materialized='view') }}

select
    symbol,
    trading_date,
    close_return,
    session_return,
    {{ uses_adjusted_close() }} as uses_adjusted_close
from {{ ref('int_trading_days') }}
-- A file that no longer holds the day before takes no outcome back.
where span is not null and close_doubt is distinct from 'spans more than a day'
