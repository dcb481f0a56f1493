{% set values = {
    'name': 'wordings.shown_name',
    'symbol': 'wordings.shown_symbol',
    'last_close': 'grids.last_close_text',
    'price': 'grids.price_text',
    'persona': "coalesce(personas.description || ' ', '')",
} %}

with grids as (
    select * from {{ ref('price_grids') }}
),

wordings as (
    select * from {{ ref('int_wordings') }}
),

experiments as (
    select * from {{ ref('stg_experiments') }}
),

personas as (
    select * from {{ ref('personas') }}
)

select
    grids.experiment,
    grids.symbol,
    grids.trading_date,
    personas.persona,
    wordings.role,
    grids.price_offset,
    grids.price,
    {{ fill_template('wordings.question', values) }} as question,
    {{ fill_template('wordings.reply', values) }} as reply,
    wordings.options
from grids
inner join wordings on grids.experiment = wordings.experiment and grids.symbol = wordings.symbol
inner join experiments on grids.experiment = experiments.experiment
inner join personas on experiments.population = personas.population
where wordings.role in ('buyer', 'seller')
