with asset_days as (
    select * from {{ ref('asset_days') }}
),

experiments as (
    select * from {{ ref('stg_experiments') }}
),

shown as (
    select
        asset_days.experiment,
        asset_days.symbol,
        asset_days.trading_date,
        experiments.grid_points,
        experiments.grid_width,
        if(experiments.is_masked, 100, asset_days.reference_price) as last_close,
        last_close * 2 * experiments.grid_width / (experiments.grid_points - 1) as grid_step,
        -- A digit finer than the grid's step, four significant digits, and always cents.
        greatest(ceil(-log10(grid_step)) + 1, 3 - floor(log10(last_close)), 2)::integer as decimals
    from asset_days
    inner join experiments on asset_days.experiment = experiments.experiment
)

select
    * exclude (grid_step),
    format('{:.{}f}', last_close, decimals) as last_close_text
from shown
