-- One row per method, horizon, part of a cut and date, with all that the bootstrap needs of the forecasts.
-- Rows are summed once, by cell, and cells by cut.
{% set sample = 'experiment, timing, asset_class, split, horizon_days, trading_date' %}

with outcomes as not materialized (
    select * from {{ ref('int_horizon_returns') }}
),

parts as (
    select
        cell,
        unnest(
            [('all', 'all'), ('stories', stories_part), ('liquidity', liquidity_part)]
            || [('universe', universe_part), ('group', group_part)]
            || list_transform(coalesce(sources, []), lambda source: ('source', source))
        ) as place
    from (select distinct on (cell) * from {{ ref('int_day_cuts') }})
),

cells as (
    select outcome_cells.*, methods.method, if(methods.method = 'zero', outcome_cells.n, 0) as made
    from (
        select {{ sample }}, cell, {{ outcome_sums('actual_return') }} from outcomes
        group by all
    ) as outcome_cells
    inner join {{ ref('int_methods') }} as methods using (experiment)

    union all by name

    select
        {{ sample }},
        cell,
        method,
        {{ call_sums() }},
        {{ forecast_sums('signal', 'actual_return', 'signal_') }},
        {{ outcome_sums('actual_return', 'signal_') }}
    from (
        select experiment, method, symbol, trading_date, forecast_return, signal, status
        from {{ ref('int_point_forecasts') }}
        where signal is not null and method != 'zero'
    )
    inner join outcomes using (experiment, symbol, trading_date)
    group by all
),

sums as (
    select
        {{ sample }},
        method,
        parts.place[1] as cut,
        parts.place[2] as part,
        coalesce(sum(columns('^(signal_)?(n|[xy]+)$|^(hits|calls|made)$')), 0)
    from cells
    inner join parts using (cell)
    where part is not null and (cut = 'all' or method != 'zero')
    group by all
)

select * from sums

union all by name

select
    sums.* exclude (cut, part),
    'contamination' as cut,
    case sums.trading_date <= models.training_cutoff
        when true then 'before cut-off' when false then 'after cut-off' else 'unknown'
    end as part
from sums
inner join {{ ref('method_models') }} as models using (experiment, method)
where sums.cut = 'all'
