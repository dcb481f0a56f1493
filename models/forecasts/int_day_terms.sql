-- One row per asset-day and method, with what a story is measured against: the method's usual reading, and
-- the asset's usual number of stories.
with readings as (
    select * from {{ ref('int_story_readings') }}
),

counts as (
    select experiment, symbol, trading_date, count(*) as stories from {{ ref('stories') }}
    group by all
),

days as (
    select
        experiment,
        symbol,
        trading_date,
        asset_days.asset_class,
        asset_days.cutoff_at,
        coalesce(counts.stories, 0) as stories,
        1 / (1 + coalesce(avg(coalesce(counts.stories, 0)) over last_quarter, 0)) as novelty
    from {{ ref('asset_days') }} as asset_days
    left join counts using (experiment, symbol, trading_date)
    window last_quarter as (
        partition by experiment, symbol order by trading_date rows between 60 preceding and 1 preceding
    )
),

methods as (
    select experiment, method from {{ ref('int_methods') }}
    where kind in ('model', 'words', 'news')
),

-- mmarp has terms for a day without texts too, as a what-if can add one.
wanted as (
    select * from days
    inner join methods using (experiment)
    where days.stories > 0 or methods.method = 'mmarp'
),

{% for scope in ['asset_class', 'symbol'] %}
    by_{{ scope }} as (
        select
            experiment,
            method,
            {{ scope }},
            outcome_at as fitted_through_at,
            sum(sum(reading)) over so_far as total,
            sum(count(*)) over so_far as n
        from readings
        where scaled_return is not null
        group by experiment, method, {{ scope }}, outcome_at
        window so_far as (partition by experiment, method, {{ scope }} order by outcome_at)
    ){{ ',' if not loop.last }}
{% endfor %}

select
    wanted.*,
    -- A model leans one way whatever the news: the paper's constant c. An asset starts with its
    -- class's lean, worth 50 stories.
    (coalesce(by_symbol.total, 0) + 50 * by_asset_class.total / by_asset_class.n)
    / (coalesce(by_symbol.n, 0) + 50) as lean
from wanted
{{ known_by_cutoff('wanted', 'by_asset_class', 'experiment, method, asset_class') }}
{{ known_by_cutoff('wanted', 'by_symbol', 'experiment, method, symbol') }}
