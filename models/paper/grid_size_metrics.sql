-- One row per number of prices and random draw of them, for the paper's Figure 7: how many are enough?
{% set keys = 'experiment, symbol, trading_date, prices, draw' %}

with experiments as (
    select * from {{ ref('experiment_settings') }}
    where grid_points >= 15
),

points as (
    select * from {{ ref('token_probabilities') }}
    semi join experiments using (experiment)
),

asset_days as (
    select * from {{ ref('asset_days') }}
    where actual_return is not null
),

-- A draw is a random order of the grid, the same on every day; a sample is its first prices.
shuffled as (
    select
        *,
        row_number() over (
            partition by experiment, draw order by md5(draw || ':' || price_offset)
        ) as place
    from (select distinct experiment, price_offset from points)
    cross join range(1, 11) as draws (draw)
),

samples as (
    select
        shuffled.*,
        sizes.prices
    from shuffled
    inner join experiments using (experiment),
        unnest(list_distinct([2, 3, 5, 8, 13, 21, 34, 55, experiments.grid_points])) as sizes (prices)
    where shuffled.place <= sizes.prices and sizes.prices <= experiments.grid_points
),

sampled_points as (  -- noqa: ST03
    select * from points
    inner join samples using (experiment, price_offset)
),

lines as (  -- noqa: ST03
    {{ curves('sampled_points', keys) }}
),

crossings as (
    {{ crossings('lines', keys) }}
)

select
    experiment,
    asset_days.asset_class,
    crossings.prices,
    crossings.draw,
    asset_days.timing,
    count(*) as n,
    {{ correlation('crossings.equilibrium_return', 'asset_days.actual_return') }} as ic
from crossings
inner join asset_days using (experiment, symbol, trading_date)
group by 1, 2, 3, 4, 5
order by all
