with shown as (
    select * from {{ ref('int_shown_prices') }}
),

points as (
    select
        *,
        unnest(range(grid_points)) as point
    from shown
)

select
    experiment,
    symbol,
    trading_date,
    round(grid_width * (2 * point / (grid_points - 1) - 1), 9) + 0 as price_offset,
    format('{:.{}f}', last_close * (1 + price_offset), decimals) as price_text,
    price_text::double as price,
    last_close_text
from points
