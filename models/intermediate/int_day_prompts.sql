{{ config(materialized='view') }}

{% set values = {
    'name': 'wordings.shown_name',
    'symbol': 'wordings.shown_symbol',
    'last_close': 'shown.last_close_text',
} %}

with shown as (
    select * from {{ ref('int_shown_prices') }}
),

wordings as (
    select * from {{ ref('int_wordings') }}
)

select
    shown.experiment,
    shown.symbol,
    shown.trading_date,
    wordings.role,
    wordings.options,
    {{ fill_template('wordings.question', values) }} as question,
    {{ fill_template('wordings.reply', values) }} as reply
from shown
inner join wordings on shown.experiment = wordings.experiment and shown.symbol = wordings.symbol
where wordings.role not in ('buyer', 'seller')
